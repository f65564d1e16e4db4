@tool
extends Node
## Runs when editor.tscn is opened in the editor, and closes that. It prints each failure.


func _ready() -> void:
	await _frames(5)
	var world: AshfallWorld = $Caves/World
	_check(world.sim.cell(Vector2i(0, 1210)).material != Ash.AIR, "the level is there")
	_check(world.sim.tick() == 0, "it does not run")
	var body := AshfallBody.new()
	body.position = Vector2(10, 1170)
	world.add_child(body)
	body.size = Vector2i(4, 5)
	await _frames(2)
	_check(body.info().cells == 20, "a change in the inspector shows")
	await _check_help("AshWorld", "Runs the commands that are due")
	get_tree().quit()


func _check_help(type: String, text: String) -> void:
	var editor := EditorInterface.get_script_editor()
	for attempt in 30:
		editor.goto_help("class_name:" + type)
		await _frames(10)
		for page: RichTextLabel in editor.find_children("", "RichTextLabel", true, false):
			if text in page.get_parsed_text():
				return
	_check(false, type + " has help")


func _frames(count: int) -> void:
	for frame in count:
		await get_tree().process_frame


func _check(holds: bool, what: String) -> void:
	if not holds:
		push_error("Expected that ", what)
