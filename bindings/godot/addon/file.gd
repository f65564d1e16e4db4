@tool
class_name AshfallFile
extends Resource
## A scene file, a material file or a save. Every .yaml and .ash file in a project is one.

## The file's content.
@export_storage var bytes: PackedByteArray:
	set(value):
		bytes = value
		emit_changed()


## The file as a scene that extends [param materials], or null with an error.
func to_scene(materials: AshMaterials = null) -> AshScene:
	var def := {materials = materials, files = read}
	return AshScene.load_text(bytes, resource_path, resource_path.get_base_dir(), def)


## The file's materials, added to [param base] or to the built-in ones; or null with an error.
func to_materials(base: AshMaterials = null) -> AshMaterials:
	# Only a scene can find a material's texture through a reader.
	var text := JSON.stringify({size = [1, 1], materials = resource_path})
	var scene := AshScene.load_text(text, "", "", {materials = base, files = read})
	return scene.world_def().materials if scene else null


## The bytes of a file that a scene names, or null. An exported game has only the imported form of
## an image, which is turned back into a PNG.
static func read(path: String) -> Variant:
	path = path.substr(maxi(path.rfind("res://"), 0)).simplify_path()
	if FileAccess.file_exists(path):
		return FileAccess.get_file_as_bytes(path)
	var resource := load(path) if ResourceLoader.exists(path) else null
	var image: Image = resource.get_image() if resource is Texture2D else resource as Image
	if image == null:
		return null
	return image.save_png_to_buffer()
