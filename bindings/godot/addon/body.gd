@tool
class_name AshfallBody
extends AshfallNode
## A rigid body made of cells, which burns, corrodes and breaks. The world draws it.
##
## Its shape is centered on the node, and is fixed once it has been made.

@warning_ignore_start("unused_signal")
signal damaged(event: Dictionary)  ## It lost [code]event.amount[/code] hit points.
signal hit(event: Dictionary)  ## It hit terrain, or the body [code]event.other[/code].
signal split(event: Dictionary)  ## The body [code]event.other[/code] broke off it.
signal shattered(event: Dictionary)  ## It burst, and the node stays with the largest piece.
signal destroyed(event: Dictionary)  ## Nothing is left of it.

## The name of a solid material.
@export var made_of := "wood":
	set(value):
		made_of = value
		_changed()
## A picture that gives its shape and colors, at a pixel for each cell.
@export var texture: Texture2D:
	set(value):
		texture = value
		_changed()
## Without a texture, it is a disc if this is over 0.
@export_range(0, 511) var radius := 0:
	set(value):
		radius = value
		_changed()
## Otherwise it is a box of this size.
@export var size := Vector2i(16, 16):
	set(value):
		size = value
		_changed()
## Only scripts move it, with [method drive] or by moving the node.
@export var kinematic := false:
	set(value):
		kinematic = value
		_changed()
## Multiplies its weight.
@export_range(-10, 10) var gravity_scale := 1.0:
	set(value):
		gravity_scale = value
		_changed()
## More of the traits that [method AshWorld.body_tune] lists.
@export var traits := {}:
	set(value):
		traits = value
		_changed()

## In cells a tick.
var velocity := Vector2.ZERO:
	get:
		return info().get("velocity", Vector2.ZERO)
	set(value):
		drive(value, info().get("spin", 0.0))

var _center_of_mass := Vector2.ZERO


## Adds to its velocity, in cells a tick.
func push(change: Vector2) -> void:
	if handle:
		world.sim.body_push(handle, change)


## Sets its velocity in cells a tick, and its spin in radians a tick.
func drive(new_velocity: Vector2, spin := 0.0) -> void:
	if handle:
		world.sim.body_drive(handle, new_velocity, spin)


## Breaks it into pieces.
func shatter() -> void:
	if handle:
		world.sim.body_shatter(handle)


func _kind() -> String:
	return "body"


func _traits() -> Dictionary:
	return traits.merged(
		{
			kinematic = kinematic,
			has_gravity_scale = gravity_scale != 1,
			gravity_scale = gravity_scale
		}
	)


func _create(pose: Transform2D) -> int:
	var def := {name = _name_in_world(), material = made_of, traits = _traits()}
	var extent := Vector2i.ONE * (2 * radius + 1) if radius else size
	if texture:
		extent = texture.get_size()
	var corner := Vector2i((pose.origin - extent / 2.0).round())
	if texture:
		def.merge(_sprite(Rect2i(corner, extent)))
	elif radius:
		def.shape = Ash.circle(corner + Vector2i(radius, radius), radius)
	else:
		def.shape = Ash.rect(Rect2i(corner, extent))
	handle = world.sim.body_create(def)
	if handle:
		_center_of_mass = info().position - Vector2(corner) - extent / 2.0
		_place(pose)
	return handle


func _sprite(rect: Rect2i) -> Dictionary:
	var image := texture.get_image().duplicate() as Image
	image.decompress()
	image.clear_mipmaps()
	image.convert(Image.FORMAT_RGBA8)
	var colors := image.get_data()
	var solid := world.sim.material_named(made_of)
	var cells := PackedInt32Array()
	for alpha in range(3, colors.size(), 4):
		cells.append(solid if colors[alpha] >= 128 else Ash.AIR)
	return {shape = Ash.stamp(rect, cells), colors = colors}


func _place(pose: Transform2D) -> void:
	var angle := pose.get_rotation()
	world.sim.body_place(handle, pose.origin + _center_of_mass.rotated(angle), angle)


func _follow(state: Dictionary) -> void:
	_move_to(state.position - _center_of_mass.rotated(state.angle), state.angle)
