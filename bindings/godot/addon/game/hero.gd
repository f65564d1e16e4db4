@tool
extends AshfallCharacter
## The player, who runs, floats for a while, casts three spells and picks up gold.

## A bit of `category`, which the enemies' attacks are aimed at.
const TEAM := 2
## The ticks of floating that one rest on the ground gives.
const MOST_LIFT := 100.0
const MOST_MANA := 100.0
const GOLD_PER_BOMB := 150

## The speed, cost, ticks until the next cast, and shot of each spell, by its input action.
const SPELLS: Dictionary[StringName, Dictionary] = {
	caves_dig =
	{
		speed = 5,
		mana = 4,
		delay = 6,
		attack = {damage = 8},
		traits = {radius = 8, digs = 9000, lifetime = 12, color = Color("70d8ff")},
	},
	caves_fire =
	{
		speed = 4,
		mana = 20,
		delay = 20,
		attack = {damage = 45, cause = Ash.CAUSE_FIRE, knockback = 2},
		traits =
		{
			radius = 2,
			gravity_scale = 0.1,
			trail = "fire",
			material = "fire",
			cells = 150,
			color = Color("ff9030"),
		},
	},
	caves_bomb =
	{
		speed = 4,
		mana = 0,
		delay = 30,
		attack = {damage = 5},
		traits =
		{
			radius = 2,
			gravity_scale = 0.7,
			bounces = 100,
			restitution = 0.4,
			lifetime = 100,
			trail = "smoke",
			blast_radius = 40,
			blast_power = 4,
			color = Color("ff4040"),
		},
	},
}

## What a save must hold, besides the world.
var pack := {gold = 0, bombs = 3, mana = MOST_MANA, lift = MOST_LIFT}
## Where the mouse is on the screen.
var pointer := Vector2.ZERO

var _delay := 0


func _init() -> void:
	jump_height = 20
	traits = {category = TEAM, breath = 360, harm = {Ash.CAUSE_CRUSHING: 0.25, Ash.CAUSE_FIRE: 0.4}}


func _ready() -> void:
	world.stepping.connect(_on_stepping)
	world.mined.connect(_on_mined)


func _input(event: InputEvent) -> void:
	if event is InputEventMouse:
		pointer = (event as InputEventMouse).position


func is_alive() -> bool:
	return state.health > 0


func chest() -> Vector2:
	return position + Vector2(0, -7)


func _on_stepping() -> void:
	if not is_alive():
		return
	move = Input.get_axis(&"caves_left", &"caves_right")
	dive = Input.get_axis(&"caves_up", &"caves_down")
	jump = dive < 0
	_float()
	_delay -= 1
	pack.mana = minf(pack.mana + 0.45, MOST_MANA)
	for action in SPELLS:
		if _delay <= 0 and Input.is_action_pressed(action):
			_cast(action)
	_add_gold(world.sim.dig(Ash.circle(chest(), 10), {materials = ["nugget"]}))


func _float() -> void:
	if state.grounded or state.activity == Ash.SWIMMING:
		pack.lift = minf(pack.lift + 4, MOST_LIFT)
	elif jump and pack.lift > 0 and state.velocity.y > -1.3:
		pack.lift -= 1
		push(Vector2(0, -0.45))


func _cast(action: StringName) -> void:
	var spell := SPELLS[action]
	var bombs := int(action == &"caves_bomb")
	if pack.mana < spell.mana or pack.bombs < bombs:
		return
	pack.mana -= spell.mana
	pack.bombs -= bombs
	_delay = spell.delay
	var target := world.get_global_transform_with_canvas().affine_inverse() * pointer
	var shot := {
		position = chest(), attacker = handle, attack = spell.attack, traits = spell.traits
	}
	shot.velocity = chest().direction_to(target) * spell.speed
	world.sim.shot_create(shot)


func _on_mined(event: Dictionary) -> void:
	if event.material in [world.sim.material_named("gold_ore"), world.sim.material_named("nugget")]:
		_add_gold(event.amount)


func _add_gold(cells: int) -> void:
	pack.bombs += (pack.gold + cells) / GOLD_PER_BOMB - pack.gold / GOLD_PER_BOMB
	pack.gold += cells
