extends "suite.gd"
## The generated classes: that values get across, and that wrong ones are errors.

const SIZE := {size = Vector2i(64, 48)}


func test_a_scene_gives_the_same_hash_as_in_c() -> void:
	var scene := AshScene.load_file("res://platforms/scenes/bodies.yaml")
	var sim := scene.start()
	while sim.tick() < 400:
		sim.step()
	var digits := String.num_uint64(sim.hash(), 16).lpad(16, "0")
	check(
		digits in FileAccess.get_file_as_string("res://platforms/hashes.txt"), digits + " is listed"
	)


func test_cells_are_drawn_and_read() -> void:
	var sim := AshWorld.create(SIZE)
	var stone := sim.material_named("Stone")
	same(sim.draw(Ash.stamp(Rect2i(3, 4, 2, 1), [stone, 0]), Ash.AIR), Ash.OK)
	same(sim.read(Rect2i(2, 4, 3, 1)), PackedInt32Array([0, stone, 0]))
	same(sim.cell(Vector2(3.9, 4.2)).material, stone)
	same(sim.cast_ray(Vector2(0, 4.5), Vector2(9, 4.5)).cell, Vector2i(3, 4))
	var counts := PackedInt64Array()
	same(sim.dig(Ash.circle(Vector2i(3, 4), 5), {}, counts), 1)
	same(counts[stone], 1)


func test_outlines_are_loops_of_points() -> void:
	var sim := AshWorld.create(SIZE)
	for x in range(0, 64, 2):
		sim.draw(Ash.rect(Rect2i(x, 2, 1, 3)), "wall")
		sim.draw(Ash.rect(Rect2i(x, 8, 1, 3)), "wall")
	var loops := sim.outlines(sim.live_area(), 0)
	same(loops.size(), 64)
	check(Vector2(1, 5) in loops[0], "the first loop has its corner")


func test_snapshots_and_saves_bring_a_world_back() -> void:
	var sim := AshScene.load_builtin("campfire").start()
	var before := sim.hash()
	var snapshot := sim.snapshot()
	var bytes := sim.save()
	sim.step()
	check(sim.hash() != before, "a step changes the hash")
	sim.restore(snapshot)
	same(sim.hash(), before)
	same(AshWorld.load(bytes).hash(), before)


func test_an_error_names_its_cause() -> void:
	var sim := AshWorld.create(SIZE)
	var dot := Ash.circle(Vector2i.ONE, 1)
	same(sim.draw(dot, "snad"), Ash.ERROR_ARGUMENT)
	reported('AshWorld.draw: unknown material "snad"; did you mean "sand"?')
	same(sim.body_create({shape = dot, materail = "wood"}), 0)
	reported('unknown key "materail"; did you mean "material"?')
	sim.call("cell", "here")
	reported('"position" must be Vector2i, not String')
	check(AshWorld.create({size = Vector2i(-1, 5)}) == null, "there is no world")
	reported("AshWorld.create: ")
	check(AshScene.load_text("size: [8, 8]\nsede: 1", "a.yaml") == null, "there is no scene")
	reported("a.yaml:2:")
	check("a.yaml:2:" in Ash.last_error(), "the last error is kept")


func test_a_buffer_of_the_wrong_size_is_refused() -> void:
	var sim := AshWorld.create(SIZE)
	Ash.stamp(Rect2i(0, 0, 4, 4), PackedInt32Array([1, 2]))
	reported('"cells" has 2 items, and must have 16')
	sim.draw({kind = Ash.SHAPE_STAMP, rect = Rect2i(0, 0, 9, 9), cells = [1]}, 0)
	reported('"cells" has 1 items, and must have 81')
	sim.paste(Rect2i(0, 0, 4, 4), sim.copy(Rect2i(0, 0, 4, 3)))
	reported("must have 16")
	sim.paint_image({}, Image.create_empty(64, 47, false, Image.FORMAT_RGBA8))
	reported("must be an Image of 64x48")
	sim.paint_image({}, Image.create_empty(64, 48, false, Image.FORMAT_L8))
	reported("FORMAT_RGBA8")


func test_a_destroyed_world_is_refused() -> void:
	var sim := AshWorld.create(SIZE)
	var materials: AshMaterials = sim.get_def().materials
	sim.destroy()
	same(sim.step(), Ash.ERROR_ARGUMENT)
	reported("the AshWorld has been destroyed")
	materials.count()
	reported("has been destroyed")
	AshWorld.new().step()
	reported("never created")


func test_a_part_keeps_its_owner_alive() -> void:
	var materials: AshMaterials = AshWorld.create(SIZE).get_def().materials
	same(materials.name(materials.find("sand")), "sand")
	materials.destroy()
	reported("is part of an AshWorld")


func test_a_callback_cannot_destroy_what_is_in_use() -> void:
	var materials := AshMaterials.create()
	var reader := func(_path: String) -> PackedByteArray:
		materials.destroy()
		return "goo: {inherits: water}".to_utf8_buffer()
	var def := {materials = materials, files = reader}
	check(AshScene.load_text("{size: [8, 8], materials: a}", "", "", def) != null, "it loads")
	reported("another call is using the AshMaterials")
