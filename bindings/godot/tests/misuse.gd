extends "suite.gd"
## Gives every method every kind of wrong value. None may crash, or stop the world from stepping.

var _sim: AshWorld
var _objects := {}
var _samples := {}
var _wrong_values: Array


func _ready() -> void:
	var destroyed := AshWorld.create({})
	destroyed.destroy()
	var freed := Node.new()
	_wrong_values = [null, "?", -1, 1 << 40, 70000, NAN, [], [null], {}, {0: 0}, Callable(), freed]
	_wrong_values += [Vector2(NAN, INF), Vector2i.MAX, Vector2i.MIN, destroyed, RefCounted.new()]
	_wrong_values += [Rect2i(Vector2i.MAX, Vector2i(9, 9)), Rect2i(0, 0, 1 << 30, 1 << 30)]
	_wrong_values += [Rect2i(5, 5, -9, -9), PackedByteArray([1, 2, 3]), PackedStringArray(["a"])]
	freed.free()


func test_wrong_values_do_not_crash() -> void:
	var calls := 0
	for type: String in ["Ash"] + Array(ClassDB.get_inheriters_from_class("RefCounted")):
		if not type.begins_with("Ash"):
			continue
		for method in ClassDB.class_get_method_list(type, true):
			_make_samples()
			calls += _misuse(type, method)
			errors.messages.clear()
			if method.name != "destroy":
				same(_sim.step(), Ash.OK)
			if errors.messages:
				return
	check(calls > 10000, "there were many calls, and not %d" % calls)


# Right values, by the name of a parameter or of its class.
func _make_samples() -> void:
	_sim = AshWorld.create({size = Vector2i(64, 48)})
	var shape := Ash.stamp(Rect2i(4, 4, 2, 2), [1, 1, 1, 1])
	var body := Ash.default_body_def(Ash.rect(Rect2i(9, 9, 4, 4)), _sim.material_named("wood"))
	var character := _sim.character_create({position = Vector2(30, 48)})
	var path_def := _sim.default_path_def(character, Vector2(50, 48))
	_sim.schedule(Ash.default_command(Ash.COMMAND_DRAW, shape), {tick = 9})
	_objects = {
		AshWorld = _sim,
		AshMaterials = AshMaterials.create(),
		AshScene = AshScene.load_text("size: [8, 8]"),
		AshSnapshot = _sim.snapshot(),
		AshSaveWriter = AshSaveWriter.create(_sim.get_def()),
		AshFire = AshFire.create({size = Vector2i(16, 16)}),
		Image = Image.create_empty(64, 48, false, Image.FORMAT_RGBA8),
	}
	_samples = {
		shape = shape,
		area = shape,
		material = "sand",
		view = _sim.default_view(),
		filter = Ash.default_filter(Ash.MATCH_MATTER),
		command = Ash.default_command(Ash.COMMAND_DRAW, shape),
		attack = Ash.default_attack(1),
		lighting = _sim.lighting(),
		body = _sim.body_create(body),
		character = character,
		light = _sim.light_create({}),
		shot = _sim.shot_create({position = Vector2(20, 5)}),
		body_create = body,
		character_create = Ash.default_character_def(Vector2(9, 40)),
		shot_create = Ash.default_shot_def(Vector2.ONE, Vector2.ONE),
		light_create = Ash.default_light_def(Vector2.ONE),
		find_path = path_def,
		character_follow = _sim.find_path(path_def),
	}
	_samples.joint_create = Ash.default_joint_def(0, _samples.body, 0, Vector2(10, 10))


func _misuse(type: String, method: Dictionary) -> int:
	var right: Array = method.args.map(_right_value.bind(method.name))
	var tries := [right]
	for index in right.size():
		for wrong: Variant in _spoiled(right[index]):
			tries.append(right.duplicate())
			tries[-1][index] = wrong
	for arguments: Array in tries:
		if method.flags & METHOD_FLAG_STATIC:
			ClassDB.callv("class_call_static", [type, method.name] + arguments)
		else:
			_objects[type].callv(method.name, arguments)
	return tries.size()


func _right_value(parameter: Dictionary, method: String) -> Variant:
	match parameter.type:
		TYPE_OBJECT:
			return _objects[parameter.class_name]
		TYPE_DICTIONARY:
			return _samples.get(parameter.name, _samples.get(method, {}))
		TYPE_RECT2I:
			return Rect2i(1, 1, 2, 2)
	return _samples.get(parameter.name, type_convert(null, parameter.type))


# Wrong values in place of a value, and in place of each of its keys.
func _spoiled(right: Variant) -> Array:
	var all := _wrong_values.duplicate()
	if right is Dictionary:
		for key: Variant in right:
			for wrong: Variant in _spoiled(right[key]):
				all.append(right.merged({key: wrong}, true))
	return all
