extends Node
## What each file of tests extends. A test fails if it leaves an error or a warning unclaimed.

var errors := Errors.new()


class Errors:
	extends Logger
	var messages: PackedStringArray

	func _log_error(
		_function: String,
		file: String,
		line: int,
		code: String,
		rationale: String,
		_notify: bool,
		_type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		messages.append("%s:%d: %s %s" % [file, line, code, rationale])


func check(holds: bool, what: String) -> void:
	if not holds:
		push_error("Expected that ", what)


func same(value: Variant, wanted: Variant) -> void:
	check(typeof(value) == typeof(wanted) and value == wanted, "%s is %s" % [value, wanted])


## Claims the last error, which must have this text in it.
func reported(text: String) -> void:
	if errors.messages and text in errors.messages[-1]:
		errors.messages.remove_at(errors.messages.size() - 1)
	else:
		check(false, "an error said: " + text)


func frames(count: int) -> void:
	for frame in count:
		await get_tree().physics_frame


## A world of 320×180 with a floor at y = 170, which steps only when it is told to.
func world_with_floor() -> AshfallWorld:
	var world := AshfallWorld.new()
	world.running = false
	add_child(world)
	world.sim.draw(Ash.rect(Rect2i(0, 170, 320, 10)), "stone")
	return world


func steps(world: AshfallWorld, count: int) -> void:
	for tick in count:
		world.step()


func count_of(sim: AshWorld, material: String) -> int:
	return sim.count_in(Ash.rect(sim.live_area()), {materials = [material]})


## What the window shows. It needs a display.
func screenshot() -> Image:
	await RenderingServer.frame_post_draw
	var image := get_viewport().get_texture().get_image()
	await get_tree().process_frame
	return image
