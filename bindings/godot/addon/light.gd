@tool
class_name AshfallLight
extends AshfallNode
## A light that terrain casts shadows from. To have it carried, make it a child of the carrier.
##
## It shows where the world is dark; see [method AshWorld.set_lighting].

@export var color := Color.WHITE:
	set(value):
		color = value
		_changed()
@export_range(0, 4) var brightness := 1.0:
	set(value):
		brightness = value
		_changed()
## The distance in cells at which it has faded to nothing.
@export_range(1, 512) var reach := 100.0:
	set(value):
		reach = value
		_changed()
## The width of its beam, which points along the node's x axis; 0 to shine all round.
@export_range(0, 360, 0.1, "radians_as_degrees") var cone := 0.0:
	set(value):
		cone = value
		_changed()
## From 0, steady, to 1.
@export_range(0, 1) var flicker := 0.0:
	set(value):
		flicker = value
		_changed()


func _kind() -> String:
	return "light"


func _traits() -> Dictionary:
	return {
		color = color,
		brightness = brightness,
		reach = reach,
		cone = cone,
		angle = _pose_in_cells().get_rotation(),
		flicker = flicker,
	}


func _create(pose: Transform2D) -> int:
	var def := {name = _name_in_world(), position = pose.origin, traits = _traits()}
	return world.sim.light_create(def)


func _place(pose: Transform2D) -> void:
	world.sim.light_place(handle, pose.origin)
	if cone:
		world.sim.light_tune(handle, _traits())


# Its parent has just moved, and the picture should show the light there.
func _follow(_state: Dictionary) -> void:
	_before_step()
