@tool
@abstract class_name AshfallNode
extends Node2D
## What bodies, characters and lights share. Each lives anywhere under an [AshfallWorld].
##
## The node makes its thing when it enters the tree, follows it, and destroys it when it leaves.
## Moving the node moves the thing. When a level or a save starts, a node that is already there
## takes over the thing that has the node's path as its name.

## The thing is no longer in the world: it was destroyed, or a loaded save does not have it.
signal vanished

## The world that it is in, or null.
var world: AshfallWorld
## For the calls of [member AshfallWorld.sim]; 0 if it has no thing. Set it before the node enters
## the tree to take over one that exists.
var handle := 0

var _pose := Transform2D()
var _is_gone := false
var _needs_tuning := false


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			_enter_world()
		NOTIFICATION_EXIT_TREE:
			_leave_world()
		NOTIFICATION_LOCAL_TRANSFORM_CHANGED:
			if world:
				world._restart_in_editor()


func _get_configuration_warnings() -> PackedStringArray:
	return [] if world else ["This node needs an AshfallWorld above it."]


## All of its state, as [method AshWorld.body_get] and the like give it. Empty outside a world.
func info() -> Dictionary:
	return world.sim.call(_kind() + "_get", handle) if world and world.sim.exists() else {}


## "body", "character" or "light", with which the engine's calls for it start.
@abstract func _kind() -> String

## Makes the thing at a pose in cells, and returns its handle.
@abstract func _create(pose: Transform2D) -> int

@abstract func _place(pose: Transform2D) -> void

@abstract func _traits() -> Dictionary

## Takes in the thing's state after a step.
@abstract func _follow(state: Dictionary) -> void


func _enter_world() -> void:
	var above := get_parent()
	while above and above is not AshfallWorld:
		above = above.get_parent()
	world = above
	set_notify_local_transform(Engine.is_editor_hint())
	if world == null:
		return
	world._members.append(self)
	world._restart_in_editor()
	if not world.sim.exists():
		return
	if handle:
		_take(handle)
	else:
		# Later on, a thing with its name is another's: a piece of a body keeps that body's name.
		_take(_create(_pose_in_cells()) if world.is_node_ready() else _find_or_create())


func _leave_world() -> void:
	if world == null:
		return
	if handle and info().get("handle"):
		world.sim.call(_kind() + "_destroy", handle)
	world._members.erase(self)
	world._restart_in_editor()
	world = null
	handle = 0


func _join(is_resumed: bool) -> void:
	_take(_find() if is_resumed else _find_or_create())
	if handle == 0:
		vanished.emit()


func _take(found: int) -> void:
	handle = found
	_is_gone = false
	_needs_tuning = false
	_pose = _pose_in_cells()
	if not Engine.is_editor_hint():
		_after_step()


func _find() -> int:
	return world.sim.call(_kind() + "_named", _name_in_world())


func _find_or_create() -> int:
	var found := _find()
	return found if found else _create(_pose_in_cells())


func _name_in_world() -> String:
	var path := str(world.get_path_to(self))
	var fits := path.to_utf8_buffer().size() < Ash.BODY_NAME_SIZE
	return path if fits and path == path.strip_edges() and path[0] != "#" else path.md5_text()


func _pose_in_cells() -> Transform2D:
	if get_parent() == world:
		return transform
	return world.global_transform.affine_inverse() * global_transform


func _move_to(place: Vector2, angle: float) -> void:
	if get_parent() == world:
		position = place
		rotation = angle
	else:
		global_position = world.to_global(place)
		global_rotation = world.global_rotation + angle
	_pose = _pose_in_cells()


func _changed() -> void:
	_needs_tuning = true
	if world:
		world._restart_in_editor()


func _before_step() -> void:
	var pose := _pose_in_cells()
	# A script may have destroyed the thing through the world.
	if (_needs_tuning or pose != _pose) and info().get("handle"):
		if _needs_tuning:
			world.sim.call(_kind() + "_tune", handle, _traits().merged(info().traits))
		if not pose.origin.is_equal_approx(_pose.origin) or pose.x.angle_to(_pose.x) ** 2 > 1e-8:
			_place(pose)
	_needs_tuning = false
	_pose = pose


func _after_step() -> void:
	var state := info()
	_is_gone = handle != 0 and not state.get("handle")
	if state.get("handle"):
		_follow(state)


func _after_events() -> void:
	if _is_gone:
		_is_gone = false
		handle = 0
		vanished.emit()
