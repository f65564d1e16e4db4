extends Node
## Runs every test_ method of the files that are named after "--", and exits with 1 if any fails.

const Suite := preload("suite.gd")


func _ready() -> void:
	var failures := 0
	get_window().size = Vector2i(960, 540)  # With no display, it would be tiny.
	await get_tree().process_frame
	for file in OS.get_cmdline_user_args():
		var script: GDScript = load("res://%s.gd" % file)
		if script == null or not script.can_instantiate():
			failures += 1
			continue
		for method in script.get_script_method_list():
			if method.name.begins_with("test_"):
				failures += await _run(script.new(), method.name)
	print("%d failures" % failures)
	get_tree().quit(mini(failures, 1))


func _run(suite: Suite, test: String) -> int:
	OS.add_logger(suite.errors)
	add_child(suite)
	await suite.call(test)
	var errors := suite.errors
	suite.free()
	OS.remove_logger(errors)
	print("FAILED " if errors.messages else "ok     ", test)
	for message in errors.messages.slice(0, 4):
		print("       ", message)
	return mini(errors.messages.size(), 1)
