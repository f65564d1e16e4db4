extends "suite.gd"
## Times a frame of the node against the bare calls, and then some small calls.

const SIZE := Vector2i(960, 540)
const FRAMES := 600


# Two equal worlds take turns, so that each pair of frames does the same work.
func test_frames() -> void:
	# With no graphics card, drawing the window would take the processor.
	RenderingServer.render_loop_enabled = false
	for level: String in ["water and sand", "fire", "one tap"]:
		var world := _world(level)
		var twin := _world(level).sim
		var image := Image.create_empty(SIZE.x, SIZE.y, false, Image.FORMAT_RGBA8)
		var in_node := 0.0
		var in_c := 0.0
		for frame in FRAMES:
			await get_tree().process_frame
			var start := _milliseconds()
			twin.step()
			twin.paint_image({}, image)
			var middle := _milliseconds()
			world.step()
			world.refresh()
			in_node += (_milliseconds() - middle) / FRAMES
			in_c += (middle - start) / FRAMES
		print("%s: %.2f ms, and in C %.2f ms: %.2f times" % [level, in_node, in_c, in_node / in_c])


func test_small_calls() -> void:
	var sim := AshWorld.create({size = Vector2i(64, 48)})
	var hero := sim.character_create({position = Vector2(30, 48)})
	var calls := {
		tick = sim.tick,
		cell = sim.cell.bind(Vector2i(3, 4)),
		draw = sim.draw.bind(Ash.rect(Rect2i(3, 4, 1, 1)), "stone"),
		cast_ray = sim.cast_ray.bind(Vector2.ZERO, Vector2(9, 9)),
		character_steer = sim.character_steer.bind(hero, {move = 1}),
		character_get = sim.character_get.bind(hero),
	}
	for method: String in calls:
		var callable: Callable = calls[method]
		var times: Array[float] = []
		for batch in 51:
			var start := Time.get_ticks_usec()
			for repeat in 200:
				callable.call()
			times.append((Time.get_ticks_usec() - start) / 200.0)
		print("%s: %.2f µs" % [method, times.min()])


func _world(level: String) -> AshfallWorld:
	var world := AshfallWorld.new()
	world.size = SIZE
	world.threads = 1
	world.running = false
	add_child(world)
	world.set_process(false)
	match level:
		"water and sand":
			world.sim.draw(Ash.rect(Rect2i(0, 100, 400, 440)), "water")
			world.sim.draw(Ash.rect(Rect2i(500, 0, 300, 200)), "sand")
		"fire":
			for x in range(0, SIZE.x, 40):
				world.sim.draw(Ash.rect(Rect2i(x, 240, 20, 300)), "wood")
			world.sim.ignite(Ash.rect(Rect2i(0, 500, SIZE.x, 40)))
		"one tap":
			var tap := {shape = Ash.rect(Rect2i(420, 480, 2, 1)), material = "sand"}
			world.sim.schedule(tap, {every = 1})
	return world


# The thread's processor time, which Linux brings up to date when it sleeps.
func _milliseconds() -> float:
	OS.delay_usec(100)
	var line := FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ).get_line()
	return line.get_slice(" ", 0).to_int() / 1e6
