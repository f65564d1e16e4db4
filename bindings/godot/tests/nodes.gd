extends "suite.gd"
## The nodes, their signals, and levels as resources. These also run in an exported game.

const POOL := preload("levels/pool.yaml")


func test_a_world_ticks_60_times_a_second_at_any_physics_rate() -> void:
	for rate: int in [120, 30, 60]:
		Engine.physics_ticks_per_second = rate
		await frames(3)
		var world := AshfallWorld.new()
		add_child(world)
		await frames(rate)
		same(world.sim.tick(), 60)


func test_a_level_finds_its_materials_and_its_image() -> void:
	var world := AshfallWorld.new()
	world.level = POOL
	add_child(world)
	same(count_of(world.sim, "goo"), 8)


func test_material_files_reach_a_world_with_any_level() -> void:
	for level: String in ["", "campfire"]:
		var world := AshfallWorld.new()
		world.builtin_level = level
		world.material_files = [load("res://levels/goo.yaml")]
		add_child(world)
		check(world.sim.material_named("goo") != Ash.NO_MATERIAL, "it has goo")


func test_a_bad_level_is_reported_and_changes_nothing() -> void:
	var world := world_with_floor()
	var body := AshfallBody.new()
	world.level = AshfallFile.new()
	world.level.bytes = (
		"size: [8, 8]\ndraw: [{material: snad, rect: [0, 0, 1, 1]}]".to_utf8_buffer()
	)
	same(world.restart(), false)
	reported("snad")
	same(count_of(world.sim, "stone"), 3200)
	body.made_of = "water"
	world.add_child(body)
	reported("body_create")
	steps(world, 2)
	same(body.handle, 0)


func test_a_world_that_did_not_start_does_nothing() -> void:
	var world := AshfallWorld.new()
	world.builtin_level = "no such level"
	world.add_child(AshfallCharacter.new())
	add_child(world)
	reported("no such level")
	world.step()
	await frames(3)
	same(world.save_world("user://none.ash"), false)
	reported("never created")


func test_a_world_stops_when_its_sim_is_destroyed() -> void:
	var world := world_with_floor()
	world.add_child(AshfallBody.new())
	world.running = true
	world.sim.destroy()
	await frames(5)
	same(world.refresh(), 0)
	same(world.restart(), true)
	same(world.sim.bodies().size(), 1)


func test_every_event_has_a_signal() -> void:
	var world := world_with_floor()
	for constant in ClassDB.class_get_enum_constants("Ash", "EventKind"):
		check(world.has_signal(constant.trim_prefix("EVENT_").to_lower()), constant + " has one")


func test_a_body_falls_hits_and_goes_with_its_node() -> void:
	var world := world_with_floor()
	var body := AshfallBody.new()
	var hits := []
	body.position = Vector2(100, 100)
	body.hit.connect(hits.append)
	world.body_hit.connect(hits.append)
	world.add_child(body)
	steps(world, 120)
	check(body.position.distance_to(Vector2(100, 162)) < 1.5, "it rests, not at %s" % body.position)
	check(hits.size() >= 2 and hits[0] == hits[1], "the node and the world both signal the hit")
	body.position = Vector2(200, 162)
	world.step()
	same(world.sim.body_at(Vector2i(200, 162)), body.handle)
	body.free()
	same(count_of(world.sim, "wood"), 0)


func test_a_body_takes_its_shape_from_a_texture() -> void:
	var world := world_with_floor()
	var image := Image.create_empty(10, 10, false, Image.FORMAT_RGBA8)
	image.fill_rect(Rect2i(0, 0, 10, 4), Color.RED)
	var body := AshfallBody.new()
	body.texture = ImageTexture.create_from_image(image)
	body.position = Vector2(50, 50)
	world.add_child(body)
	same(body.info().cells, 40)
	same(body.position, Vector2(50, 50))


func test_a_node_is_told_when_its_body_is_gone() -> void:
	var world := world_with_floor()
	var body := AshfallBody.new()
	body.position = Vector2(100, 162)
	body.vanished.connect(body.queue_free)
	world.add_child(body)
	world.sim.damage(Ash.circle(body.position, 20), 1000)
	steps(world, 3)
	check(body.is_queued_for_deletion(), "it has vanished")


func test_a_character_runs_carries_a_light_and_dies() -> void:
	var world := world_with_floor()
	world.position = Vector2(30, 7)
	world.scale = Vector2(3, 3)
	var hero := AshfallCharacter.new()
	var torch := AshfallLight.new()
	var deaths := []
	hero.position = Vector2(50, 170)
	torch.position = Vector2(0, -8)
	hero.add_child(torch)
	world.add_child(hero)
	hero.died.connect(deaths.append)
	hero.move = 1
	hero.speed = 2
	torch.reach = 33
	steps(world, 30)
	check(hero.position.x > 95, "it ran at its new speed")
	check(torch.info().position.distance_to(hero.position + torch.position) < 0.01, "it is carried")
	same(torch.info().traits.reach, 33.0)
	hero.damage(500, Ash.CAUSE_SHOCK)
	world.step()
	same(deaths[0].cause, Ash.CAUSE_SHOCK)


func test_a_handler_can_free_nodes_and_restart_the_world() -> void:
	var world := world_with_floor()
	var pair: Array[AshfallCharacter] = [AshfallCharacter.new(), AshfallCharacter.new()]
	for character in pair:
		character.position = Vector2(50, 170)
		world.add_child(character)
		character.damage(500)
	var deaths := []
	pair[0].hurt.connect(func(_event: Dictionary) -> void: pair[1].free())
	pair[0].hurt.connect(func(_event: Dictionary) -> void: world.restart())
	pair[0].died.connect(deaths.append)
	steps(world, 2)
	same(pair[0].state.health, 100.0)
	same(deaths, [])


func test_a_node_takes_over_what_the_level_has_by_its_name() -> void:
	var world := AshfallWorld.new()
	var hero := AshfallCharacter.new()
	hero.name = "Hero"
	world.level = POOL
	world.add_child(hero)
	add_child(world)
	same(world.sim.characters().size(), 1)
	same(hero.position, Vector2(40, 48))


func test_a_new_node_leaves_the_pieces_of_its_namesake_alone() -> void:
	var world := world_with_floor()
	for round_number in 2:
		var crate := AshfallBody.new()
		crate.name = "Crate"
		crate.position = Vector2(100 + 100 * round_number, 100)
		world.add_child(crate)
		same(crate.info().cells, 256)
		crate.shatter()
		steps(world, 2)
		crate.free()
		check(world.sim.body_named("Crate") != 0, "pieces are left")


func test_nodes_find_their_own_in_a_save() -> void:
	var world := world_with_floor()
	var saved := AshfallCharacter.new()
	var later := AshfallBody.new()
	saved.position = Vector2(50, 170)
	world.add_child(saved)
	same(world.save_world("user://test.ash"), true)
	later.position = Vector2(200, 100)
	world.add_child(later)
	saved.move = 1
	steps(world, 20)
	same(world.load_world("user://missing.ash"), false)
	reported("missing.ash")
	same(world.load_world("user://test.ash"), true)
	same(saved.position, Vector2(50, 170))
	same(later.handle, 0)


func test_the_live_area_follows_the_camera() -> void:
	var world := AshfallWorld.new()
	var camera := Camera2D.new()
	world.builtin_level = "endless-caves"
	world.scale = Vector2(2, 2)
	add_child(world)
	add_child(camera)
	camera.position = Vector2(-40000, 3000)
	await frames(4)
	var center := world.sim.live_area().get_center()
	check(center.distance_to(Vector2i(-20000, 1500)) < 64, "it is there, and not at %s" % center)


func test_only_what_has_changed_is_uploaded() -> void:
	var world := AshfallWorld.new()
	world.size = Vector2i(960, 540)
	add_child(world)
	steps(world, 2)
	same(world.refresh(), 960 * 540)
	same(world.refresh(), 0)
	world.sim.draw(Ash.circle(Vector2i(190, 190), 2), "wall")
	check(world.refresh() in range(1, 960 * 540 / 3), "a small part is uploaded")


func test_godots_bodies_rest_on_terrain_until_it_is_dug() -> void:
	var world := world_with_floor()
	world.scale = Vector2(2, 2)
	world.sim.draw(Ash.rect(Rect2i(0, 80, 320, 10)), "wall")
	world.add_child(AshfallTerrain.new())
	var ball := RigidBody2D.new()
	var outline := CollisionShape2D.new()
	outline.shape = CircleShape2D.new()
	ball.add_child(outline)
	ball.position = Vector2(128, 60)
	add_child(ball)
	await frames(150)
	check(absf(ball.position.y - 150) < 1, "it is on the ledge, and not at %s" % ball.position)
	world.sim.draw(Ash.rect(Rect2i(0, 80, 320, 10)), "air")
	await frames(120)
	check(absf(ball.position.y - 330) < 1, "it is on the floor, and not at %s" % ball.position)


func test_godots_character_walks_across_tiles_and_up_a_slope() -> void:
	var world := world_with_floor()
	world.sim.draw(Ash.line(Vector2i(150, 173), Vector2i(310, 120), 3), "wall")
	world.add_child(AshfallTerrain.new())
	var walker := CharacterBody2D.new()
	var outline := CollisionShape2D.new()
	outline.shape = CircleShape2D.new()
	walker.add_child(outline)
	walker.position = Vector2(30, 150)
	add_child(walker)
	for frame in 150:
		await frames(1)
		walker.velocity = Vector2(100, walker.velocity.y + 15)
		walker.move_and_slide()
	check(walker.is_on_floor(), "it stands")
	check(
		walker.position.x > 230 and walker.position.y < 135, "it is up, not at %s" % walker.position
	)
