using System.Runtime.InteropServices;
using Ashfall;
using Ashfall.Native;

// Times a frame through the package against the bare C calls, and then some small calls.
static unsafe class Bench
{
    const int Width = 960, Height = 540, Frames = 600;

    public static World Sloshing(int width, int height)
    {
        var world = new World(width, height);
        world.Draw(Shape.Rect(0, height / 5, width * 2 / 5, height), world.MaterialNamed("water"));
        world.Draw(Shape.Rect(width / 2, 0, width / 3, height / 3), world.MaterialNamed("sand"));
        return world;
    }

    public static void Run()
    {
        TimeFrames();
        using var world = new World(64, 48);
        Character hero = world.CreateCharacter(new CharacterDef(30, 48));
        Material stone = world.MaterialNamed("stone");
        TimeSmallCall("Tick", () => _ = world.Tick);
        TimeSmallCall("Cell", () => world.Cell(3, 4));
        TimeSmallCall("Draw", () => world.Draw(Shape.Rect(3, 4, 1, 1), stone));
        TimeSmallCall("CastRay", () => world.CastRay(0, 0, 9, 9));
        TimeSmallCall("Steer", () => world.Steer(hero, new CharacterInput { Move = 1 }));
        TimeSmallCall("Get", () => world.Get(hero));
    }

    // .NET has no fine clock of a thread's processor time.
    [DllImport("libc")]
    static extern int clock_gettime(int clock, long* time);

    static double Now()
    {
        const int ThreadClock = 3;
        long* time = stackalloc long[2];
        Assert.That(clock_gettime(ThreadClock, time) == 0);
        return time[0] + time[1] / 1e9;
    }

    static double Seconds(Action work)
    {
        double start = Now();
        work();
        return Now() - start;
    }

    // Two equal worlds take turns, so that each pair of frames does the same work.
    static void TimeFrames()
    {
        using World world = Sloshing(Width, Height), twin = Sloshing(Width, Height);
        byte[] pixels = new byte[Width * Height * 4], twinPixels = new byte[pixels.Length];
        void InCSharp()
        {
            world.Step();
            world.Paint(pixels);
        }
        void InC()
        {
            View view = C.ash_default_view(twin.DangerousGetHandle());
            C.ash_world_step(twin.DangerousGetHandle());
            fixed (byte* rows = twinPixels)
            {
                C.ash_world_paint(twin.DangerousGetHandle(), &view, rows, Width * 4);
            }
        }
        var pairs = Enumerable.Range(0, Frames).Select(_ => (Seconds(InCSharp), Seconds(InC))).ToList();
        double own = pairs.Average(pair => pair.Item1) * 1e3, c = pairs.Average(pair => pair.Item2) * 1e3;
        Console.WriteLine($"step and paint: {own:F3} ms, and in C {c:F3} ms: {own / c:F3} times");
    }

    static void TimeSmallCall(string name, Action call)
    {
        const int Calls = 2000;
        double best = Enumerable.Range(0, 2000).Min(_ => Seconds(() =>
        {
            for (int i = 0; i < Calls; i++)
            {
                call();
            }
        }));
        Console.WriteLine($"{name}: {best / Calls * 1e6:F2} µs");
    }
}
