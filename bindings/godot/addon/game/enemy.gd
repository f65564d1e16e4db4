@tool
extends AshfallCharacter
## A bat that flies at the hero and bites, or a ghoul that walks after them and spits poison.

const Enemy := preload("enemy.gd")
const Hero := preload("hero.gd")
const SPIT := {gravity_scale = 0.15, material = "poison", cells = 8, color = Color("b050ff")}

var _is_bat: bool
var _path := {}
var _delay := 60

@onready var _hero: Hero = world.get_node("Hero")


func _init(is_bat: bool) -> void:
	_is_bat = is_bat
	size = Vector2i(7, 5) if is_bat else Vector2i(6, 12)
	speed = 0.8 if is_bat else 0.55
	max_health = 20 if is_bat else 60
	color = Color.TRANSPARENT if is_bat else Color("58a048")
	traits = {category = 4, breath = 120, harm = {Ash.CAUSE_POISON: 0}}
	traits.merge({gravity_scale = 0} if is_bat else {ragdoll = "flesh"})


func _ready() -> void:
	world.stepping.connect(_on_stepping)
	died.connect(_on_died)


## A node for a character that a save has brought back.
static func from_character(saved: Dictionary) -> Enemy:
	var enemy := Enemy.new(saved.traits.gravity_scale == 0)
	enemy.handle = saved.handle
	return enemy


func _draw() -> void:
	if _is_bat:
		var flap := 3 * sin(world.sim.tick() * 0.4)
		for side: int in [-1, 1]:
			var tip := Vector2(7 * side, -3 + flap)
			var wing := [Vector2(0, -1), Vector2(0, -4), Vector2(3 * side, -5 + flap / 2), tip]
			draw_polyline(wing, Color("584060"), 1.5)
		draw_circle(Vector2(0, -2.5), 2.2, Color("584060"))
		for x: float in [-1.5, 0.5]:
			draw_rect(Rect2(x, -3.5, 1, 1), Color("ff4030"))


func _on_stepping() -> void:
	queue_redraw()
	var distance := position.distance_to(_hero.position)
	if distance > 300:
		queue_free()
	elif _hero.is_alive():
		_chase()
		_delay -= 1
		if _delay <= 0 and distance < (10 if _is_bat else 110):
			_attack()


func _chase() -> void:
	if (world.sim.tick() + handle) % 40 == 0 and (_is_bat or state.grounded):
		_path = world.sim.find_path(world.sim.default_path_def(handle, _hero.position))
	if _path:
		world.sim.character_follow(handle, _path)


func _attack() -> void:
	var mouth := position + Vector2(0, 2 - size.y)
	var aim := mouth.direction_to(_hero.chest())
	if _is_bat:
		_hero.damage(6, Ash.CAUSE_BLOW)
		_hero.push(aim)
		push(-2 * aim)
		_delay = 50
	elif not world.sim.cast_ray(mouth, _hero.chest()).hit:
		var attack := {damage = 8, cause = Ash.CAUSE_POISON, mask = Hero.TEAM}
		var shot := {position = mouth, attacker = handle, attack = attack, traits = SPIT}
		shot.velocity = 3 * aim + Vector2(0, -0.4)
		world.sim.shot_create(shot)
		_delay = 120


func _on_died(_event: Dictionary) -> void:
	var shape := Ash.circle(position + Vector2(0, -4), 2 if _is_bat else 3)
	world.sim.apply({kind = Ash.COMMAND_DRAW, shape = shape, material = "nugget", only_air = true})
	queue_free()
