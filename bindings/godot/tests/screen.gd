extends "suite.gd"
## What reaches the screen. These need a display.

const Game := preload("game.gd")


func test_the_screen_shows_what_the_engine_paints() -> void:
	var world := AshfallWorld.new()
	world.size = Vector2i(960, 540)
	world.running = false
	add_child(world)
	world.sim.draw(Ash.rect(Rect2i(0, 500, 960, 40)), "stone")
	steps(world, 5)
	await screenshot()
	# Sand falls through several tiles, which are uploaded one by one.
	world.sim.draw(Ash.circle(Vector2i(256, 100), 20), "sand")
	for frame in 6:
		steps(world, 8)
		check(world.refresh() in range(1, 960 * 540 / 2), "only a part is uploaded")
		var shown := await screenshot()
		shown.convert(Image.FORMAT_RGBA8)
		check(shown.get_data() == world.sim.paint({}), "the pixels are the same")


func test_the_game_is_lit_round_the_hero_and_dark_far_away() -> void:
	seed(Game.SEED)
	add_child(Game.SCENE.instantiate())
	await frames(5)
	var shown := await screenshot()
	shown.save_png("res://game.png")
	var near := _brightness(shown, Rect2i(430, 230, 100, 100))
	var far := _brightness(shown, Rect2i(0, 100, 300, 400))
	check(near > 0.15 and far < near / 2, "%.2f is bright and %.2f is dark" % [near, far])


func _brightness(image: Image, rect: Rect2i) -> float:
	var sum := 0.0
	for y in range(rect.position.y, rect.end.y):
		for x in range(rect.position.x, rect.end.x):
			sum += image.get_pixel(x, y).get_luminance()
	return sum / rect.get_area()
