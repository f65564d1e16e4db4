extends Node2D
## Bars, counts and messages, over the game.

const Hero := preload("hero.gd")
const HELP := (
	"A D: run    W: jump and float    Left click: dig    Right click: fireball    Q: bomb    "
	+ "K: save    L: load"
)
const WIDTH := 480

var hero: Hero
var flood_level := 0

var _title := ""
var _message := ""
var _message_seconds := 0.0
var _flash := 0.0


func _ready() -> void:
	await owner.ready
	hero.hurt.connect(_on_hero_hurt)


func _process(delta: float) -> void:
	_message_seconds -= delta
	_flash = move_toward(_flash, 0, delta)
	queue_redraw()


## Shows a line for a few seconds.
func say(message: String) -> void:
	announce("", message)
	_message_seconds = 4


## Shows a title and a line until there is something else to say.
func announce(title: String, message: String) -> void:
	_title = title
	_message = message
	_message_seconds = INF


func _draw() -> void:
	draw_rect(get_viewport_rect(), Color(Color.RED, _flash))
	_bar(0, "Health", hero.state.health / hero.max_health, Color("e04840"))
	_bar(1, "Mana", hero.pack.mana / Hero.MOST_MANA, Color("50a8f0"))
	_bar(2, "Float", hero.pack.lift / Hero.MOST_LIFT, Color("d0d0a0"))
	if hero.state.breath < hero.traits.breath:
		_bar(3, "Breath", float(hero.state.breath) / hero.traits.breath, Color.WHITE)
	var flood := (flood_level - hero.position.y) / 10
	var right := HORIZONTAL_ALIGNMENT_RIGHT
	_text(12, "Gold %d    Bombs %d" % [hero.pack.gold, hero.pack.bombs], 8, right, Color.GOLD)
	_text(22, "Depth %d m" % maxf(hero.position.y / 10, 0), 8, right)
	_text(
		32, "Flood %d m below" % flood if flood > 0 else "In the flood!", 8, right, Color.SKY_BLUE
	)
	_text(264, HELP, 7, HORIZONTAL_ALIGNMENT_CENTER, Color.GRAY)
	if _message_seconds > 0:
		_text(62, _title, 16)
		_text(76, _message, 9)


func _bar(row: int, label: String, share: float, color: Color) -> void:
	_text(12 + 9 * row, label, 7, HORIZONTAL_ALIGNMENT_LEFT)
	draw_rect(Rect2(34, 7 + 9 * row, 60, 5), Color(0, 0, 0, 0.6))
	draw_rect(Rect2(34, 7 + 9 * row, 60 * share, 5), color)


func _text(
	y: float, text: String, size: int, side := HORIZONTAL_ALIGNMENT_CENTER, color := Color.WHITE
) -> void:
	var font := ThemeDB.fallback_font
	draw_string_outline(font, Vector2(6, y), text, side, WIDTH - 12, size, 2, Color.BLACK)
	draw_string(font, Vector2(6, y), text, side, WIDTH - 12, size, color)


func _on_hero_hurt(event: Dictionary) -> void:
	_flash = minf(_flash + event.amount / 40, 0.3)
