using Ashfall;
using static Assert;

static class Mistakes
{
    public static void ADisposedObjectThrows()
    {
        var world = new World(8, 8);
        Materials materials = world.Materials;
        Snapshot snapshot = world.Snapshot();
        snapshot.Dispose();
        Throws<ObjectDisposedException>(() => world.Restore(snapshot), "Snapshot");
        Throws<InvalidOperationException>(() => materials.AddText("mud: {inherits: sand}"));
        world.Dispose();
        world.Dispose();
        Throws<ObjectDisposedException>(world.Step, "World");
        Throws<ObjectDisposedException>(() => materials.Find("sand"), "World");
        Throws<ObjectDisposedException>(() => new World(new WorldDef { Materials = materials }));
    }

    public static void DisposingDuringAStepWaitsForIt()
    {
        var world = Bench.Sloshing(200, 200);
        using var started = new ManualResetEventSlim();
        var stepping = Task.Run(() => Throws<ObjectDisposedException>(() =>
        {
            for (; ; started.Set())
            {
                world.Step();
            }
        }));
        started.Wait();
        world.Dispose();
        stepping.Wait();
    }

    public static void AWrongSizeThrows()
    {
        using var world = new World(8, 8);
        var view = new View(world);
        var square = Shape.Rect(0, 0, 2, 2);
        Throws<ArgumentException>(() => world.Paint(new byte[255]), "must have 256");
        Throws<ArgumentException>(() => world.Paint(new byte[257]));
        Throws<ArgumentException>(() => world.Paint(default));
        Throws<ArgumentException>(() => world.Paint(view with { Scale = 2 }, new byte[256]));
        Throws<ArgumentException>(() => world.Paint(view, new byte[256], 36), "needs 284");
        Throws<ArgumentException>(() => world.Paint(view, new byte[256], -32));
        Throws<ArgumentException>(() => world.Read(0, 0, 65536, 65536, default));
        Throws<ArgumentException>(() => world.Read(0, 0, -2, -2, new Material[4]));
        Throws<ArgumentException>(() => world.Count(new long[3]));
        Throws<ArgumentException>(() => world.ReadFlow(new Region(0, 0, 8, 8), 0, new Flow[1]));
        Throws<ArgumentException>(() => Shape.Stamp(0, 0, 2, 2, new Material[3]));
        Throws<ArgumentException>(() => world.Ignite(Shape.Stamp(0, 0, 1, 1, [0]) with { Width = 9 }));
        Throws<ArgumentException>(() => world.CreateBody(new BodyDef(square, 0) { Colors = new Color[3] }), "Colors");
        var command = new Command(CommandKind.Draw, square) { Body = new() { Colors = new Color[5] } };
        Throws<ArgumentException>(() => world.Apply(command), "Colors");
        Throws<ArgumentOutOfRangeException>(() => _ = new CharacterTraits().Harm[99]);
        Throws<ArgumentException>(() => _ = new BodyRef { Name = new string('é', 32) }, "63 bytes");
    }

    public static void TheLibrarysRefusalsThrow()
    {
        using var world = new World(8, 8);
        Throws<ArgumentOutOfRangeException>(() => new World(99999, 8), "16384");
        Throws<ArgumentException>(() => world.Draw(Shape.Rect(0, 0, 1, 1), world.MaterialNamed("snad")));
        Throws<ArgumentException>(() => world.Push((Body)12345, 1, 0), "Push");
        Throws<ArgumentException>(() => world.Damage(Shape.Rect(0, 0, 1, 1), float.NaN));
        Throws<ArgumentException>(() => world.Apply(new Command { Kind = (CommandKind)999 }));
        Throws<ArgumentException>(() => world.MaterialNamed("sand\0y"));
        Throws<ArgumentNullException>(() => world.MaterialNamed(null!));
        Throws<ArgumentNullException>(() => world.Restore(null!));
        Throws<IOException>(() => World.LoadFile("nowhere.ash"), "nowhere.ash");
        Throws<InvalidDataException>(() => Scene.LoadText("size: [9, 9]\nsead: 1", "a.yaml"), "a.yaml:2");
        Throws<NotSupportedException>(() => new World(new WorldDef { Simd = Simd.Wasm }));
        world.Step();
    }

    public static void ASceneRefusesOtherMaterials()
    {
        using var scene = Scene.LoadText(
            "size: [9, 9]\nmaterials: {mud: {inherits: sand}}\ndraw: {material: mud, rect: [0, 0, 9, 9]}");
        Throws<ArgumentException>(() => scene.Start(new WorldDef()));
    }
}
