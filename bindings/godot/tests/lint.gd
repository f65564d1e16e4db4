extends "suite.gd"
## Loads every script, so that Godot reports its errors and warnings.


func test_no_script_has_a_warning() -> void:
	for folder: String in ["res://", "res://addons/ashfall", "res://addons/ashfall/game"]:
		for file in DirAccess.get_files_at(folder):
			if file.ends_with(".gd"):
				check(load(folder.path_join(file)) != null, file + " loads")
