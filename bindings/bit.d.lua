---Operations on 32 bits, as in LuaJIT. Each rounds and wraps its arguments, and gives a signed result.
bit = {}

---Rounds x and wraps it to a signed 32-bit number.
---@param x number
---@return integer
function bit.tobit(x) end

---Gives the low hexadecimal digits of x: 8 by default, and in capitals if digits is negative.
---@param x number
---@param digits? number
---@return string
function bit.tohex(x, digits) end

---Inverts each bit.
---@param x number
---@return integer
function bit.bnot(x) end

---Gives the bits that are set in every argument.
---@param x number
---@param ... number
---@return integer
function bit.band(x, ...) end

---Gives the bits that are set in any argument.
---@param x number
---@param ... number
---@return integer
function bit.bor(x, ...) end

---Gives the bits that are set in an odd number of arguments.
---@param x number
---@param ... number
---@return integer
function bit.bxor(x, ...) end

---Shifts left by n % 32 bits.
---@param x number
---@param n number
---@return integer
function bit.lshift(x, n) end

---Shifts right by n % 32 bits, filling with zeros.
---@param x number
---@param n number
---@return integer
function bit.rshift(x, n) end

---Shifts right by n % 32 bits, keeping the sign.
---@param x number
---@param n number
---@return integer
function bit.arshift(x, n) end

---Rotates left by n bits.
---@param x number
---@param n number
---@return integer
function bit.rol(x, n) end

---Rotates right by n bits.
---@param x number
---@param n number
---@return integer
function bit.ror(x, n) end

---Reverses the four bytes.
---@param x number
---@return integer
function bit.bswap(x) end
