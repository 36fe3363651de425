package bindings

import (
	"github.com/go-gl/mathgl/mgl64"
	glua "github.com/yuin/gopher-lua"

	"github.com/vexlive/vexlive/engine/motion"
)

func orientationMethods() []call {
	return []call{
		verb("angle", movingParams, "Turns the node about X, then Y, then Z, right-handed, and stops it turning.",
			`cube{}:angle(30, 0, 45)`, func(a *args) motion.Verb {
				if a.givenFunction() {
					return motion.AngleFunc(a.vectorFunction())
				}
				return motion.Angle(a.vector("the angles"))
			}),
		verb("rot", vectorParams, "Sets the angles' rates, in degrees a second.", `cube{}:rot(20, 0, 60)`,
			func(a *args) motion.Verb { return motion.Rot(a.vector("the rates")) }),
		verb("aaccel", vectorParams, "Sets the angles' acceleration.", `cube{}:aaccel(0, 0, 30):at(3):aaccel(0, 0, 0)`,
			func(a *args) motion.Verb { return motion.AAccel(a.vector("the acceleration")) }),
		verb("hpr", movingParams, "Heading, pitch and roll as the Dark Forces how-to has them: it turns first, and then tilts about the parent's axes.",
			`cone{}:hpr(30, 20, 10)`, turn[motion.HPR]),
		verb("ypr", movingParams, "Yaw, pitch and roll, as an aircraft: to the right, nose up and right wing down are positive.",
			`cone{}:ypr(function(t) return 40 * t, 0, 30 end)`, turn[motion.YPR]),
		verb("matrix", []field{{"...", "number|number[]|number[][]|fun(t: number): ...", "nine numbers, row by row"}},
			"Sets any linear map, which acts on columns. It takes the orientation's place.",
			`cube{}:matrix(1, 0, 0.5,  0, 1, 0,  0, 0, 1)`, func(a *args) motion.Verb {
				if !a.givenFunction() {
					return motion.Matrix(matrixOf(a, a.rest()))
				}
				return motion.MatrixFunc(ofTime(a.next("the function"), 9, func(f *function, results []glua.LValue) mgl64.Mat3 {
					return matrixOf(&f.args, results)
				}))
			}),
		verb("look_at", []field{{"target", "Node|Vector|number", "a node, or a point in world space"}, {"...", "number", "the roll"}},
			"Keeps the node's +Y pointed at a target.", `camera{}:pos(5, -5, 3):look_at(cube{}, 10)`, func(a *args) motion.Verb {
				var look motion.LookAt
				if a.peek().Type() == glua.LTUserData {
					target := a.next("the target").node()
					a.checkUse("target", target.Part, self[nodeCursor](a).owner)
					look.Target = &target.Motion
				} else {
					look.Point = a.vector("the target")
				}
				read(&look.Roll, a.next("the roll"), value.number)
				return look
			}),
		withOptions(verb("look_ahead", nil, "Keeps the node's +Y along its velocity.",
			`cube{}:spline{ {-4, 0, 0}, {0, 5, 0}, {4, 0, 0}, loop = true }:look_ahead{ bank = 1 }`, func(a *args) motion.Verb {
				bank := a.options().get("bank")
				if bank.lua == glua.LTrue {
					return motion.LookAhead{Bank: 1}
				} else if bank.isFlag() {
					return motion.LookAhead{}
				}
				return motion.LookAhead{Bank: or(bank, value.number, 0)}
			}), "", []field{{"bank", "number|boolean", "how far it leans into turns; 1 is as an aircraft would under a gravity of 9.81; 0"}}),
		verb("scale", movingParams, "Stretches the node along its own axes. One number serves for all three.",
			`sphere{}:scale(function(t) return 1.5 + math.sin(4 * t) / 2 end)`, scale),
	}
}

func turn[V interface {
	~[3]float64
	motion.Verb
	Matrix() mgl64.Mat3
}](a *args) motion.Verb {
	if !a.givenFunction() {
		return V(a.vector("the angles"))
	}
	return motion.MatrixFunc(ofTime(a.next("the function"), 3, func(f *function, results []glua.LValue) mgl64.Mat3 {
		return V(vectorResult(f, results)).Matrix()
	}))
}

// matrixOf reads nine numbers, a table of nine, or three rows.
func matrixOf(a *args, given []glua.LValue) (m mgl64.Mat3) {
	var numbers []float64
	var gather func(v value, depth int)
	gather = func(v value, depth int) {
		if v.isTable() && depth < 2 {
			for _, item := range v.list() {
				gather(item, depth+1)
			}
		} else if v.given() {
			numbers = append(numbers, v.number())
		}
	}
	for _, v := range given {
		gather(value{a, v, "the matrix"}, 0)
	}
	if len(numbers) != len(m) {
		a.fail("a matrix is nine numbers, not %d", len(numbers))
	}
	return mgl64.Mat3(numbers).Transpose()
}

func scale(a *args) motion.Verb {
	if a.givenFunction() {
		return motion.ScaleFunc(ofTime(a.next("the function"), 3, func(f *function, results []glua.LValue) mgl64.Vec3 {
			if results[1] == glua.LNil {
				return spread(f.result(results[0], "the scale"), value.number, "x", "y", "z")
			}
			return vectorResult(f, results)
		}))
	}
	if a.count-a.taken == 1 {
		return motion.Scale(spread(a.next("the scale"), value.number, "x", "y", "z"))
	}
	return motion.Scale(a.vector("the scale"))
}
