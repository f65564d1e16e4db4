@tool
extends RefCounted
## Keeps textures of a view up to date.
##
## Godot can only upload a texture whole. So there is one for the view, and one for each tile. When
## few tiles have changed, only those are painted and uploaded, and they stand in for their part.

const TILE := 128
## A tile costs more than its share, since the glow from around it is painted too.
const MOST_TILES := 0.3

## How many pixels the last update uploaded.
var uploaded := 0

var _rect := Rect2i()
var _whole := Surface.new()
var _tiles: Dictionary[Vector2i, Surface] = {}
var _patched: Dictionary[Vector2i, bool] = {}


class Surface:
	var image: Image
	var texture := ImageTexture.new()

	func paint(sim: AshWorld, view: Dictionary, rect: Rect2i) -> void:
		var fits := image != null and image.get_size() == rect.size
		if not fits:
			image = Image.create_empty(rect.size.x, rect.size.y, false, Image.FORMAT_RGBA8)
		sim.paint_image(view.merged({rect = rect}, true), image)
		if fits:
			texture.update(image)
		else:
			texture.set_image(image)


## Paints and uploads what has changed. Returns whether the picture must be drawn again.
func update(sim: AshWorld, view: Dictionary) -> bool:
	var rect: Rect2i = view.rect
	var changed := _tiles_in(sim.take_changes(view), rect)
	uploaded = 0
	if rect != _rect or changed.size() * TILE * TILE > MOST_TILES * rect.get_area():
		_rect = rect
		_patched.clear()
		_whole.paint(sim, view, rect)
		uploaded = rect.get_area()
		return true
	var patches := _patched.size()
	for tile in changed:
		if tile not in _tiles:
			_tiles[tile] = Surface.new()
		_tiles[tile].paint(sim, view, _rect_of(tile))
		_patched[tile] = true
		uploaded += _rect_of(tile).get_area()
	return _patched.size() != patches


func draw(item: CanvasItem) -> void:
	if _patched.is_empty() and _rect.has_area():
		item.draw_texture_rect(_whole.texture, _rect, false)
		return
	for tile in _tiles_in([_rect], _rect):
		var rect := _rect_of(tile)
		if tile in _patched:
			item.draw_texture_rect(_tiles[tile].texture, rect, false)
		else:
			var source := Rect2i(tile * TILE, rect.size)
			item.draw_texture_rect_region(_whole.texture, rect, source)


func _rect_of(tile: Vector2i) -> Rect2i:
	return Rect2i(_rect.position + tile * TILE, Vector2i(TILE, TILE)).intersection(_rect)


static func _tiles_in(regions: Array, view: Rect2i) -> Dictionary[Vector2i, bool]:
	var tiles: Dictionary[Vector2i, bool] = {}
	for region: Rect2i in regions:
		var first := (region.position - view.position) / TILE
		var end := (region.end - view.position + Vector2i.ONE * (TILE - 1)) / TILE
		for y in range(first.y, end.y):
			for x in range(first.x, end.x):
				tiles[Vector2i(x, y)] = true
	return tiles
