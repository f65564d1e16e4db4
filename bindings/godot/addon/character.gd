@tool
class_name AshfallCharacter
extends AshfallNode
## An upright box that runs, jumps, swims and gets hurt. The node is at its feet.
##
## Steer it with [member move], [member dive] and [member jump]. For a sprite of your own, add that
## as a child, and make [member color] transparent.

@warning_ignore_start("unused_signal")
signal hurt(event: Dictionary)  ## It lost [code]event.amount[/code] to [code]event.cause[/code].
signal died(event: Dictionary)  ## It stays in the world until the node is freed.
signal lit(event: Dictionary)  ## It caught fire.
signal put_out(event: Dictionary)  ## It is no longer alight.
signal coated(event: Dictionary)  ## It is now covered in [code]event.material[/code].
signal ragdoll(event: Dictionary)  ## It became bodies, whose trunk is [code]event.other[/code].

## Of its box, in cells.
@export var size := Vector2i(6, 12):
	set(value):
		size = value
		_changed()
## Cells a tick when it runs.
@export_range(0, 16) var speed := 1.0:
	set(value):
		speed = value
		_changed()
## In cells, with [member jump] held all the way up.
@export var jump_height := 24.0:
	set(value):
		jump_height = value
		_changed()
## Hit points at full health.
@export var max_health := 100.0:
	set(value):
		max_health = value
		_changed()
## Of the figure that the world draws.
@export var color := Color("d8483c"):
	set(value):
		color = value
		_changed()
## More of the traits that [method AshWorld.character_tune] lists.
@export var traits := {}:
	set(value):
		traits = value
		_changed()

## From -1, full speed to the left, to 1.
var move := 0.0
## While it swims or flies: from -1, up, to 1, down.
var dive := 0.0
## Whether the button is down.
var jump := false
## What [method AshfallNode.info] gave after the last tick: health, facing, activity and more.
var state := {}

var _steered := {move = 0.0, dive = 0.0, jump = false}


## Adds to its velocity, in cells a tick.
func push(change: Vector2) -> void:
	if handle:
		world.sim.character_push(handle, change)


## Takes hit points. A negative amount heals, and revives the dead.
func damage(amount: float, cause := Ash.CAUSE_COMMAND) -> void:
	if handle:
		world.sim.character_hurt_by(handle, amount, cause)


func _kind() -> String:
	return "character"


func _traits() -> Dictionary:
	return traits.merged(
		{size = size, speed = speed, jump_height = jump_height, health = max_health, color = color}
	)


func _create(pose: Transform2D) -> int:
	var def := {name = _name_in_world(), position = pose.origin, traits = _traits()}
	return world.sim.character_create(def)


func _place(pose: Transform2D) -> void:
	world.sim.character_place(handle, pose.origin)


func _take(found: int) -> void:
	super(found)
	if found and state:
		_steered = state.input


# Only a change is sent, so that AshWorld.character_follow can steer it too.
func _before_step() -> void:
	super()
	var input := {move = move, dive = dive, jump = jump}
	if handle and input != _steered:
		_steered = input
		world.sim.character_steer(handle, input)


func _follow(now: Dictionary) -> void:
	state = now
	_move_to(now.position, 0)
