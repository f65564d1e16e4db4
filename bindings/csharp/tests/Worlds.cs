using Ashfall;

static class Worlds
{
    public static void CallsGiveTheWorldThatASceneFileGives()
    {
        using var scene = Scene.LoadText("""
            size: [64, 48]
            seed: 7
            draw:
              - {map: ["s.", ".s"], legend: {s: sand}, at: [5, 5]}
              - {material: water, rect: [30, 0, 2, 1], tick: 1, every: 2, until: 20}
              - {material: wood, rect: [40, 4, 6, 6], body: crâte, spin: 0.125}
            """);
        using var expected = scene.Start();
        using var world = new World(new WorldDef { Width = 64, Height = 48, Seed = 7 });
        Material sand = world.MaterialNamed("sand"), water = world.MaterialNamed("water");
        world.Draw(Shape.Stamp(5, 5, 2, 2, [sand, Material.None, Material.None, sand]), sand);
        var tap = new Command(CommandKind.Draw, Shape.Rect(30, 0, 2, 1)) { Material = water, OnlyAir = true };
        world.Schedule(tap, new Timing(1, 2, 20));
        var def = new BodyDef(Shape.Rect(40, 4, 6, 6), world.MaterialNamed("wood"));
        Body crate = world.CreateBody(def with { Name = "crâte", Spin = 0.125f });
        for (int tick = 0; tick < 30; tick++)
        {
            world.Step();
            expected.Step();
        }
        Assert.That(world.Tick == 30 && world.Hash == expected.Hash);
        Assert.That(world.Bodies().SequenceEqual([crate]) && world.Get(crate).Name == "crâte");
        using var loaded = World.Load(world.Save());
        Assert.That(loaded.Hash == world.Hash);
    }

    public static void AStrideLeavesTheGapsAlone()
    {
        using var world = new World(4, 2);
        world.Draw(Shape.Rect(1, 1, 2, 1), world.MaterialNamed("stone"));
        byte[] tight = new byte[32], loose = new byte[36];
        world.Paint(tight);
        world.Paint(new View(world), loose, stride: 20);
        byte[] expected = [.. tight[..16], 0, 0, 0, 0, .. tight[16..]];
        Assert.That(tight[3] == 255 && loose.SequenceEqual(expected));
    }

    public static void ArraysInStructsGoInAndComeBack()
    {
        using var world = new World(32, 32);
        Material stone = world.MaterialNamed("stone");
        var stamp = Shape.Stamp(2, 3, 2, 1, [stone, stone]);
        world.Schedule(new Command(CommandKind.Draw, stamp), new Timing { Tick = 1 });
        nuint cursor = 0;
        Assert.That(world.Scheduled(false, ref cursor, out var command, out var timing));
        Assert.That(timing.Tick == 1 && command.Shape.Cells!.SequenceEqual(stamp.Cells!));

        world.Draw(stamp, stone);
        var all = Shape.Rect(0, 0, 32, 32);
        var only = new Filter(Engine.MatchMatter) { Materials = [stone] };
        Assert.That(world.CountIn(all, only) == 2 && world.CountIn(all, only with { Except = true }) == 0);
        Assert.That(world.Outlines(new Region(0, 0, 32, 32)).Single().Contains(new Vertex(4, 4)));

        var def = new CharacterDef(16, 32);
        def.Traits.Harm[(int)Cause.Fire] = 0.25f;
        Assert.That(world.Get(world.CreateCharacter(def)).Traits.Harm[(int)Cause.Fire] == 0.25f);
    }

    public static void MaterialsKeepTheirWorldAlive()
    {
        static Materials Borrow() => new World(8, 8).Materials;
        var materials = Borrow();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Assert.That(materials.Describe(materials.Find("wood")).Contains("burn", StringComparison.OrdinalIgnoreCase));
    }

    public static void ThreadsTakeTurns()
    {
        using World shared = Bench.Sloshing(96, 54), alone = Bench.Sloshing(96, 54);
        Parallel.For(0, 200, new ParallelOptions { MaxDegreeOfParallelism = 4 }, _ => shared.Step());
        Enumerable.Range(0, 200).ToList().ForEach(_ => alone.Step());
        Assert.That(shared.Hash == alone.Hash);
    }

    public static void AFrameMakesNoGarbage()
    {
        using var world = Bench.Sloshing(96, 54);
        var pixels = new byte[96 * 54 * 4];
        long Frame()
        {
            world.Draw(Shape.Circle(9, 9, 2), world.MaterialNamed("sand"));
            world.Step();
            world.Paint(pixels);
            return GC.GetAllocatedBytesForCurrentThread();
        }
        Assert.That(Frame() == Frame());
    }
}
