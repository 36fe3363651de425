"""Run by Blender, in a folder that holds solids.obj and colors.obj.

It measures the solids into solids.json, renders the colours to colors.png, and exports
them again with each exporter that it has, as again_*.obj.
"""
import json
import os

import addon_utils
import bmesh
import bpy

PIXELS = 16  # along a square's side


def load(name):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.wm.obj_import(filepath=os.path.abspath(name))
    return bpy.context.scene


def measure(item):
    shape = bmesh.new()
    shape.from_mesh(item.data)
    return {
        "BadEdges": sum(not edge.is_contiguous for edge in shape.edges),
        "BadPoints": sum(not point.is_manifold for point in shape.verts),
        "Volume": shape.calc_volume(signed=True),
    }


def render(scene, name):
    """Looks down on the row, under an even white sky, in which a surface shows its own colour."""
    count = len(scene.objects)
    scene.camera = bpy.data.objects.new("camera", bpy.data.cameras.new("camera"))
    scene.collection.objects.link(scene.camera)
    scene.camera.data.type = "ORTHO"
    scene.camera.data.ortho_scale = count
    scene.camera.location = (count / 2, 0, 5)
    scene.world = bpy.data.worlds.new("sky")
    scene.world.color = (1, 1, 1)
    scene.view_settings.view_transform = "Standard"
    scene.cycles.samples = 64
    scene.cycles.use_denoising = False
    scene.render.engine = "CYCLES"
    scene.render.film_transparent = True
    scene.render.dither_intensity = 0
    scene.render.resolution_x = count * PIXELS
    scene.render.resolution_y = PIXELS
    scene.render.filepath = os.path.abspath(name)
    bpy.ops.render.render(write_still=True)


with open("solids.json", "w") as report:
    json.dump({item.name: measure(item) for item in load("solids.obj").objects}, report)

render(load("colors.obj"), "colors.png")
bpy.ops.wm.obj_export(filepath=os.path.abspath("again_new.obj"))
if any(module.__name__ == "io_scene_obj" for module in addon_utils.modules()):  # up to Blender 3.6
    addon_utils.enable("io_scene_obj")
    bpy.ops.export_scene.obj(filepath=os.path.abspath("again_old.obj"))
