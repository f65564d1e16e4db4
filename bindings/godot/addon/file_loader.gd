@tool
class_name AshfallFileLoader
extends ResourceFormatLoader
## Loads files as [AshfallFile]. Godot finds it by itself, and then exports those files too.

const EXTENSIONS: PackedStringArray = ["yaml", "yml", "ash"]


# The editor makes one of these as soon as it has found the add-on in a project.
func _init() -> void:
	var editor := Engine.get_singleton(&"EditorInterface") if Engine.is_editor_hint() else null
	var files: Object = editor.get_resource_filesystem() if editor else null
	if files == null:
		return
	# Until now it took our files for plain text, which it would leave out of an export.
	ResourceLoader.add_resource_format_loader(self)
	for path in _taken_for_text(files.get_filesystem()):
		files.update_file(path)
	ResourceLoader.remove_resource_format_loader(self)
	# Godot crashes if it quits while it is still reading a new extension's help (its issue 111048),
	# as a first "--headless --import" does. Opening a page waits for that.
	if DisplayServer.get_name() == "headless":
		editor.get_script_editor().goto_help("class_name:RefCounted")


func _get_recognized_extensions() -> PackedStringArray:
	return EXTENSIONS


func _handles_type(type: StringName) -> bool:
	return type == &"Resource"


func _get_resource_type(path: String) -> String:
	return "Resource" if path.get_extension().to_lower() in EXTENSIONS else ""


func _get_resource_script_class(path: String) -> String:
	return "AshfallFile" if _get_resource_type(path) else ""


func _load(path: String, _original_path: String, _use_threads: bool, _cache_mode: int) -> Variant:
	var file := AshfallFile.new()
	file.bytes = FileAccess.get_file_as_bytes(path)
	if FileAccess.get_open_error() != OK:
		return FileAccess.get_open_error()
	return file


func _taken_for_text(folder: Object) -> PackedStringArray:
	var paths := PackedStringArray()
	for index: int in folder.get_file_count():
		var path: String = folder.get_file_path(index)
		if _get_resource_type(path) and folder.get_file_type(index) != &"Resource":
			paths.append(path)
	for index: int in folder.get_subdir_count():
		paths += _taken_for_text(folder.get_subdir(index))
	return paths
