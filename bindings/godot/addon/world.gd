@tool
class_name AshfallWorld
extends Node2D
## A falling-sand world that steps with the physics and draws itself.
##
## A cell is one unit of the node's own space, so scale the node or zoom the camera for larger
## cells. [member sim] has all of the engine's calls:
## [codeblock]
## sim.draw(Ash.circle(get_local_mouse_position(), 4), "sand")
## [/codeblock]
## Each event is a signal, whose argument has the keys that [method AshWorld.events] lists.

## [member sim] is a new one, and its nodes have joined it.
signal started
## A tick is about to run.
signal stepping
## A tick has run, and its events have been sent.
signal stepped

@warning_ignore_start("unused_signal")
signal body_damaged(event: Dictionary)  ## See [constant Ash.EVENT_BODY_DAMAGED].
signal body_hit(event: Dictionary)  ## See [constant Ash.EVENT_BODY_HIT].
signal body_split(event: Dictionary)  ## See [constant Ash.EVENT_BODY_SPLIT].
signal body_shattered(event: Dictionary)  ## See [constant Ash.EVENT_BODY_SHATTERED].
signal body_destroyed(event: Dictionary)  ## See [constant Ash.EVENT_BODY_DESTROYED].
signal terrain_fell(event: Dictionary)  ## See [constant Ash.EVENT_TERRAIN_FELL].
signal joint_broke(event: Dictionary)  ## See [constant Ash.EVENT_JOINT_BROKE].
signal blast(event: Dictionary)  ## See [constant Ash.EVENT_BLAST].
signal character_hurt(event: Dictionary)  ## See [constant Ash.EVENT_CHARACTER_HURT].
signal character_died(event: Dictionary)  ## See [constant Ash.EVENT_CHARACTER_DIED].
signal character_lit(event: Dictionary)  ## See [constant Ash.EVENT_CHARACTER_LIT].
signal character_put_out(event: Dictionary)  ## See [constant Ash.EVENT_CHARACTER_PUT_OUT].
signal character_coated(event: Dictionary)  ## See [constant Ash.EVENT_CHARACTER_COATED].
signal character_ragdoll(event: Dictionary)  ## See [constant Ash.EVENT_CHARACTER_RAGDOLL].
signal lightning(event: Dictionary)  ## See [constant Ash.EVENT_LIGHTNING].
signal shot_hit(event: Dictionary)  ## See [constant Ash.EVENT_SHOT_HIT].
signal shot_hit_character(event: Dictionary)  ## See [constant Ash.EVENT_SHOT_HIT_CHARACTER].
signal shot_ended(event: Dictionary)  ## See [constant Ash.EVENT_SHOT_ENDED].
signal mined(event: Dictionary)  ## See [constant Ash.EVENT_MINED].

const Picture := preload("picture.gd")
## The painted area moves in steps of this many cells, so a camera can drift without a repaint.
const VIEW_STEP := 16
## The most cells across or down that are drawn, however far a camera zooms out.
const MAX_VIEW := 4096

## The scene file or save that the world starts from.
@export var level: AshfallFile:
	set(value):
		level = value
		_restart_in_editor()
## A scene that comes with Ashfall, which is used if there is no [member level].
@export var builtin_level := "":
	set(value):
		builtin_level = value
		_restart_in_editor()
## The size in cells of a world that has no level.
@export var size := Vector2i(320, 180):
	set(value):
		size = value
		_restart_in_editor()
## Material files, which add to the built-in materials or change them.
@export var material_files: Array[AshfallFile] = []:
	set(value):
		material_files = value
		_restart_in_editor()
## Takes the place of the level's seed, unless it is negative.
@export var world_seed := -1:
	set(value):
		world_seed = value
		_restart_in_editor()
## Whether it steps with the physics, 60 times a second at any physics rate.
@export var running := true
## Whether the live area of an endless world stays in the middle of the screen.
@export var follow_camera := true
## 0 is one for each processor. The results are the same with any number.
@export_range(0, 64) var threads := 0

@export_group("Look")
## The background at the top. Make both colors transparent to draw over your own art.
@export var background_top := Color("0a0d1c")
## The background at the bottom.
@export var background_bottom := Color("1f2238")
## Whether fire lights what is around it.
@export var glow := true
## Whether the light in still liquid moves. Without it, a still lake is never uploaded again.
@export var shimmer := true
## Colors matter by its temperature.
@export var thermal := false
## What is drawn. The other layers are for lighting of your own.
@export_enum("Picture", "Color", "Emission", "Light", "Occlusion") var layer := 0

## The world itself. It is made when the node enters the tree. Until then, or if that fails, its
## calls report errors.
var sim := AshWorld.new()

var _picture := Picture.new()
var _members: Array[AshfallNode] = []
var _ticks_owed := 0.0
var _is_endless := false
var _problem := ""
var _restart_is_due := false
var _starts := 0


func _init() -> void:
	texture_filter = TEXTURE_FILTER_NEAREST
	# Scripts move things first, and the picture is painted after the camera has moved.
	process_physics_priority = 100
	process_priority = 100


# A script that extends this class can have its own _ready, _process and _draw, with no super().
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			if not sim.exists():
				restart()
		NOTIFICATION_READY:
			set_process(true)
			set_physics_process(not Engine.is_editor_hint())
		NOTIFICATION_PHYSICS_PROCESS:
			_catch_up(get_physics_process_delta_time())
		NOTIFICATION_PROCESS:
			if is_visible_in_tree():
				refresh()
		NOTIFICATION_DRAW:
			_picture.draw(self)


func _validate_property(property: Dictionary) -> void:
	if property.name == "builtin_level":
		var names := range(Ash.builtin_scene_count()).map(
			func(index: int) -> String: return Ash.builtin_scene_at(index).name
		)
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(names)


func _get_configuration_warnings() -> PackedStringArray:
	return [_problem] if _problem else []


## Starts the level again, with each [AshfallNode] where it is now. If that fails, it reports why,
## and the world stays as it was.
func restart() -> bool:
	_restart_is_due = false
	if Engine.is_editor_hint():
		for file: AshfallFile in material_files + [level]:
			if file and not file.changed.is_connected(_restart_in_editor):
				file.changed.connect(_restart_in_editor)
	var world := _create()
	_problem = "" if world else Ash.last_error()
	update_configuration_warnings()
	if world:
		_start(world, false)
	return world != null


## Writes all of the world to a file, such as "user://game.ash". A failure leaves the old file.
func save_world(path: String) -> bool:
	return sim.save_file(path) == Ash.OK


## Goes on from a save. If that fails, it reports why, and the world stays as it was.
func load_world(path: String) -> bool:
	var world := AshWorld.load_file(path, {threads = threads})
	if world:
		resume(world)
	return world != null


## Goes on with another world, or with [member sim] after [method AshWorld.restore]. Each
## [AshfallNode] finds its own there by name, or else sends [signal AshfallNode.vanished].
func resume(world: AshWorld) -> void:
	if world and world.exists():
		_start(world, true)
	else:
		push_error("AshfallWorld.resume: the world is null, or has been destroyed")


## Runs one tick and sends its signals, whether or not the world is [member running].
func step() -> void:
	if not sim.exists():
		return
	stepping.emit()
	for member in _members:
		member._before_step()
	if follow_camera and is_inside_tree():
		sim.set_focus(visible_cells().get_center())
	if sim.step() != Ash.OK:
		running = false
		return
	var events := sim.events()
	var listeners := {}
	for member in _members:
		member._after_step()
		if events:
			listeners[[member._kind(), member.handle]] = member
	_send(events, listeners)
	# A body that has gone keeps its node until that has had its last events.
	for member: AshfallNode in _members.duplicate():
		if is_instance_valid(member):
			member._after_events()
	stepped.emit()


## The cells that the screen shows.
func visible_cells() -> Rect2:
	return get_global_transform_with_canvas().affine_inverse() * get_viewport_rect()


## Paints and uploads what has changed, as happens on every frame. Returns how many pixels that was.
func refresh() -> int:
	var rect := _painted_cells() if sim.exists() else Rect2i()
	if not rect.has_area():
		return 0
	var view := {
		rect = rect,
		background_top = background_top.to_rgba32(),
		background_bottom = background_bottom.to_rgba32(),
		glow = glow,
		shimmer = shimmer,
		thermal = thermal,
		layer = layer,
	}
	if _picture.update(sim, view):
		queue_redraw()
	return _picture.uploaded


# A handler may free a node, or start another world, which the remaining events are not about.
func _send(events: Array, listeners: Dictionary) -> void:
	var starts := _starts
	for event: Dictionary in events:
		var kind := Ash.event_kind_name(event.kind)
		var member: Variant = listeners.get([kind.get_slice("_", 0), event.subject])
		if is_instance_valid(member) and starts == _starts:
			member.emit_signal(kind.substr(kind.find("_") + 1), event)
		if starts == _starts:
			emit_signal(kind, event)


func _painted_cells() -> Rect2i:
	var live := sim.live_area()
	var shown := Rect2(live) if Engine.is_editor_hint() else visible_cells()
	if not _is_endless:
		shown = shown.intersection(live)
	var extent := shown.size.minf(MAX_VIEW)
	var corner := ((shown.get_center() - extent / 2) / VIEW_STEP).floor()
	var rect := Rect2i(corner * VIEW_STEP, ((extent / VIEW_STEP).ceil() + Vector2.ONE) * VIEW_STEP)
	return rect if _is_endless else rect.intersection(live)


func _catch_up(delta: float) -> void:
	if not running:
		return
	_ticks_owed += delta * Ash.TICKS_PER_SECOND
	while _ticks_owed > 0.5 and running:
		_ticks_owed -= 1
		step()


func _create() -> AshWorld:
	var materials: AshMaterials = null
	for file in material_files:
		if file:
			materials = file.to_materials(materials)
			if materials == null:
				return null
	var settings := {threads = threads}
	if world_seed >= 0:
		settings.seed = world_seed
	if level == null and builtin_level.is_empty():
		return AshWorld.create(settings.merged({size = size, materials = materials}))
	var scene := (
		level.to_scene(materials)
		if level
		else AshScene.load_builtin(builtin_level, {materials = materials})
	)
	return scene.start(settings.merged(scene.world_def())) if scene else null


func _start(world: AshWorld, is_resumed: bool) -> void:
	sim = world
	_starts += 1
	_is_endless = sim.get_def().endless
	_picture = Picture.new()
	queue_redraw()
	for member: AshfallNode in _members.duplicate():
		member._join(is_resumed)
	started.emit()


func _restart_in_editor() -> void:
	if Engine.is_editor_hint() and is_node_ready() and not _restart_is_due:
		_restart_is_due = true
		restart.call_deferred()
