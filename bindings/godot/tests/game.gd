extends "suite.gd"
## Plays the game that comes with the add-on, through its keys and the mouse.

const SCENE := preload("res://addons/ashfall/game/caves.tscn")
const Caves := preload("res://addons/ashfall/game/caves.gd")
const SEED := 1

var _game: Caves


func _ready() -> void:
	seed(SEED)
	_game = SCENE.instantiate()
	_game.get_node("World").visible = DisplayServer.get_name() != "headless"
	add_child(_game)


func _exit_tree() -> void:
	for action in Caves.CONTROLS:
		Input.action_release(action)


func test_gold_is_picked_up_and_mined() -> void:
	await _hold([KEY_D], 30)
	var picked: int = _game.hero.pack.gold
	check(picked > 20, "the heap was picked up")
	await _hold([MOUSE_BUTTON_LEFT], 40, Vector2(36, 1156) - _game.hero.chest())
	check(_game.hero.pack.gold > picked + 50, "the ore was mined")


func test_a_fireball_lights_the_timber() -> void:
	await _hold([MOUSE_BUTTON_RIGHT], 2, Vector2.LEFT)
	await frames(60)
	check(
		_game.world.sim.count_in(Ash.circle(Vector2i(-30, 1190), 15), {burning = true}) > 0, "fire"
	)


func test_a_bomb_goes_off() -> void:
	var blasts := []
	_game.world.blast.connect(blasts.append)
	await _hold([KEY_Q], 2, Vector2(1, -1))
	await frames(105)
	same(blasts.size(), 1)
	same(_game.hero.pack.bombs, 2)


func test_an_enemy_attacks_and_leaves_gold() -> void:
	for is_bat: bool in [true, false]:
		var enemy := Caves.Enemy.new(is_bat)
		enemy.position = Vector2(36, 1198)
		_game.world.add_child(enemy)
		var health: float = _game.hero.state.health
		await frames(130)
		check(_game.hero.state.health < health, "the hero is hurt")
		var gold: int = _game.hero.pack.gold + count_of(_game.world.sim, "nugget")
		enemy.damage(100)
		await frames(3)
		check(
			_game.hero.pack.gold + count_of(_game.world.sim, "nugget") > gold, "there is more gold"
		)
		check(not is_instance_valid(enemy), "it has gone")


func test_a_hero_who_waits_dies_in_the_flood_and_loads_the_save() -> void:
	var bat := Caves.Enemy.new(true)
	bat.position = Vector2(0, 1150)
	_game.world.add_child(bat)
	await _hold([KEY_D], 30)
	await _hold([KEY_K], 1)
	var saved := [_game.hero.position.round(), _game.hero.pack.gold]
	bat.free()
	while _game.hero.is_alive() and _game.world.sim.tick() < 4000:
		await frames(10)
	check(not _game.hero.is_alive(), "the hero is dead")
	check(_game.flood_level() < _game.hero.position.y, "the flood is over them")
	await _hold([KEY_L], 1)
	check(_game.hero.is_alive(), "the hero is back")
	check(_game.hero.position.distance_to(saved[0]) < 4, "they are where they were")
	check(_game.hero.pack.gold >= saved[1], "they have their gold")
	same(_game.enemies().size(), 1)
	same(_game.world.sim.characters().size(), 2)


func test_daylight_ends_the_game() -> void:
	await frames(35)
	same(_game.has_escaped, false)
	_game.hero.position = Vector2(0, -10)
	await frames(35)
	same(_game.has_escaped, true)


## Holds keys or mouse buttons for some ticks, with the mouse in a direction from the hero.
func _hold(codes: Array, ticks: int, aim := Vector2.RIGHT) -> void:
	await get_tree().process_frame
	var target := _game.hero.chest() + aim.normalized() * 80
	var motion := InputEventMouseMotion.new()
	motion.position = (
		get_viewport().get_final_transform() * get_viewport().canvas_transform * target
	)
	_send(codes, true, motion)
	await frames(ticks)
	_send(codes, false, motion)


func _send(codes: Array, pressed: bool, motion: InputEventMouseMotion) -> void:
	Input.parse_input_event(motion.duplicate())
	for code: int in codes:
		var event := Caves._input_event(code)
		event.set("pressed", pressed)
		event.set("position", motion.position)
		Input.parse_input_event(event)
	Input.flush_buffered_events()
