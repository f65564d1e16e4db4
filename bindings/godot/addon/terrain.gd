@tool
class_name AshfallTerrain
extends StaticBody2D
## Makes Godot's own bodies collide with the [AshfallWorld] that is its parent.
##
## On each physics frame it traces the terrain around the moving bodies in its
## [member CollisionObject2D.collision_mask], so the cost follows their number and not the world's
## size. The outlines are hollow: give small, fast bodies continuous collision detection.

const TILE := 64
## Outlines run this far into the next tile, so that no body catches on a seam.
const OVERLAP := 2
const MAX_BODIES := 4096

## What is solid to Godot's bodies.
@export_flags("Powder:4", "Terrain:8", "Bodies:16") var phases := 28
## How many cells an outline may be off. Above 0, steps become slopes.
@export_range(0, 4) var tolerance := 1.0
## How many cells around a body are traced. It must be more than a body moves in a frame.
@export_range(1, 256) var margin := 24

var _owners: Dictionary[Vector2i, int] = {}
var _query := PhysicsShapeQueryParameters2D.new()


func _init() -> void:
	top_level = true
	_query.shape = RectangleShape2D.new()
	create_shape_owner(self)  # Or else the editor asks for a shape.


func _physics_process(_delta: float) -> void:
	var world := get_parent() as AshfallWorld
	if Engine.is_editor_hint() or world == null or not world.sim.exists():
		return
	var wanted := _tiles_near_bodies(world)
	for tile: Vector2i in _owners.keys():
		if tile not in wanted:
			remove_shape_owner(_owners[tile])
			_owners.erase(tile)
	for tile in wanted:
		if tile not in _owners:
			_owners[tile] = create_shape_owner(self)
		_set_segments(_owners[tile], _trace(world, tile))


func _tiles_near_bodies(world: AshfallWorld) -> Dictionary[Vector2i, bool]:
	var live := Rect2(world.sim.live_area())
	var area := world.global_transform * live
	_query.shape.size = area.size
	_query.transform.origin = area.get_center()
	_query.collision_mask = collision_mask
	_query.exclude = [get_rid()]
	var tiles: Dictionary[Vector2i, bool] = {}
	for found in get_world_2d().direct_space_state.intersect_shape(_query, MAX_BODIES):
		var body := found.collider as PhysicsBody2D
		if body == null or body is StaticBody2D:
			continue
		var id := body.shape_find_owner(found.shape)
		var pose := body.global_transform * body.shape_owner_get_transform(id)
		for index in body.shape_owner_get_shape_count(id):
			var bounds := pose * body.shape_owner_get_shape(id, index).get_rect()
			var cells := (world.global_transform.affine_inverse() * bounds).grow(margin)
			cells = cells.intersection(live)
			for y in range(floori(cells.position.y / TILE), ceili(cells.end.y / TILE)):
				for x in range(floori(cells.position.x / TILE), ceili(cells.end.x / TILE)):
					tiles[Vector2i(x, y)] = true
	return tiles


# The edges along the region's border are where it was cut, and are not the terrain's.
func _trace(world: AshfallWorld, tile: Vector2i) -> PackedVector2Array:
	var region := Rect2i(tile * TILE, Vector2i(TILE, TILE)).grow(OVERLAP)
	var segments := PackedVector2Array()
	for loop: PackedVector2Array in world.sim.outlines(region, tolerance, {phases = phases}):
		var from := loop[-1]
		for to in loop:
			var on_side := from.x == to.x and (to.x == region.position.x or to.x == region.end.x)
			var on_end := from.y == to.y and (to.y == region.position.y or to.y == region.end.y)
			if not on_side and not on_end:
				segments.append_array([from, to])
			from = to
	return global_transform.affine_inverse() * world.global_transform * segments


# A shape is replaced only if it differs, since that wakes the bodies on it.
func _set_segments(id: int, segments: PackedVector2Array) -> void:
	if shape_owner_get_shape_count(id) and shape_owner_get_shape(id, 0).segments == segments:
		return
	shape_owner_clear_shapes(id)
	if segments:
		var shape := ConcavePolygonShape2D.new()
		shape.segments = segments
		shape_owner_add_shape(id, shape)
