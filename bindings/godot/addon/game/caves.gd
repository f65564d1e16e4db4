extends Node2D
## A small game: climb from deep caves to the daylight ahead of a flood, and bring gold along.

const Enemy := preload("enemy.gd")
const Hero := preload("hero.gd")
const Hud := preload("hud.gd")

const SCREEN := Vector2i(480, 270)
const SAVE_PATH := "user://caves.save"
const CONTROLS: Dictionary[StringName, Array] = {
	caves_left = [KEY_A, KEY_LEFT],
	caves_right = [KEY_D, KEY_RIGHT],
	caves_up = [KEY_W, KEY_UP, KEY_SPACE],
	caves_down = [KEY_S, KEY_DOWN],
	caves_dig = [MOUSE_BUTTON_LEFT],
	caves_fire = [MOUSE_BUTTON_RIGHT, KEY_F],
	caves_bomb = [MOUSE_BUTTON_MIDDLE, KEY_Q],
	caves_save = [KEY_K],
	caves_load = [KEY_L],
	caves_restart = [KEY_R],
}
const FLOOD_START := 1330.0
## In cells a tick. It doubles in the first 75 seconds.
const FLOOD_SPEED := 0.13
const MOST_ENEMIES := 6

var has_escaped := false

@onready var world: AshfallWorld = $World
@onready var hero: Hero = $World/Hero
@onready var camera: Camera2D = $World/Hero/Camera
@onready var hud: Hud = $Overlay/Hud


func _init() -> void:
	for action in CONTROLS:
		if not InputMap.has_action(action):
			InputMap.add_action(action)
			for code: int in CONTROLS[action]:
				InputMap.action_add_event(action, _input_event(code))


# This runs before the world starts, so every game has caves of its own.
func _enter_tree() -> void:
	($World as AshfallWorld).world_seed = randi()


func _ready() -> void:
	get_window().content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
	get_window().content_scale_size = SCREEN
	world.stepping.connect(_on_stepping)
	world.stepped.connect(_on_stepped)
	hero.died.connect(_on_hero_died)
	hud.hero = hero
	hud.say("The water is rising. Dig up to the daylight!")


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"caves_save") and hero.is_alive():
		hud.say("Saved." if save_game() else "The game could not be saved.")
	elif event.is_action_pressed(&"caves_load"):
		hud.say("Loaded." if load_game() else "There is no save to load.")
	elif event.is_action_pressed(&"caves_restart"):
		get_tree().reload_current_scene()


## The row that the flood has reached. It follows from the tick, so a save need not hold it.
func flood_level() -> int:
	var tick := world.sim.tick()
	return maxi(int(FLOOD_START - FLOOD_SPEED * tick * (1 + tick / 9000.0)), 100)


func save_game() -> bool:
	var file := FileAccess.open(SAVE_PATH + ".new", FileAccess.WRITE)
	if file == null or not file.store_var({world = world.sim.save(), pack = hero.pack}):
		return false
	file.close()
	return DirAccess.rename_absolute(SAVE_PATH + ".new", SAVE_PATH) == OK


func load_game() -> bool:
	var file := FileAccess.open(SAVE_PATH, FileAccess.READ)
	var saved: Variant = file.get_var() if file else null
	var sim := AshWorld.load(saved.get("world"), {threads = 0}) if saved is Dictionary else null
	if sim == null:
		return false
	for enemy in enemies():
		enemy.free()
	world.resume(sim)
	hero.pack = saved.pack
	has_escaped = false
	for handle in sim.characters():
		if handle != hero.handle:
			world.add_child(Enemy.from_character(sim.character_get(handle)))
	return true


func enemies() -> Array[Node]:
	return world.get_children().filter(func(child: Node) -> bool: return child is Enemy)


func _on_stepping() -> void:
	var tick := world.sim.tick()
	hud.flood_level = flood_level()
	if tick % 4 == 0:
		_flood()
	if tick % 120 == 119 and enemies().size() < MOST_ENEMIES and not has_escaped:
		_spawn_enemy()
	if tick % 30 == 0 and hero.is_alive() and not has_escaped and _sees_the_sky():
		has_escaped = true
		hud.announce("Daylight! You escaped with %d gold." % hero.pack.gold, "R: new caves")


# The hero is painted in whole cells, and would shake before a camera that moved smoothly.
func _on_stepped() -> void:
	camera.global_position = hero.state.rect.position + Vector2i(3, -8)


func _flood() -> void:
	var below := world.sim.live_area()
	below = below.grow_side(SIDE_TOP, mini(below.position.y - flood_level(), 0))
	if below.has_area():
		var shape := Ash.rect(below)
		world.sim.apply(
			{kind = Ash.COMMAND_DRAW, shape = shape, material = "floodwater", only_air = true}
		)


func _sees_the_sky() -> bool:
	var head := hero.position + Vector2(0, -hero.size.y)
	return head.y < 80 and not world.sim.cast_ray(head, head + Vector2(0, -250)).hit


# It appears outside the torch's light, where there is dry room.
func _spawn_enemy() -> void:
	var place := hero.position + Vector2.from_angle(randf_range(-PI, 0)) * 210
	var box := Ash.rect(Rect2(place - Vector2(4, 14), Vector2(8, 14)))
	var room := world.sim.find_room(box, 50, {phases = Ash.MATCH_FIRM | Ash.MATCH_LIQUID})
	if room.found:
		var enemy := Enemy.new(randf() < 0.5)
		enemy.position = place + Vector2(room.offset)
		world.add_child(enemy)


func _on_hero_died(event: Dictionary) -> void:
	var cause := Ash.cause_name(event.cause)
	hud.announce("You died: %s." % cause, "L: load the save    R: new caves")


static func _input_event(code: int) -> InputEvent:
	if code <= MOUSE_BUTTON_MIDDLE:
		var click := InputEventMouseButton.new()
		click.button_index = code as MouseButton
		return click
	var key := InputEventKey.new()
	key.physical_keycode = code as Key
	return key
