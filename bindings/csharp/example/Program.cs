// Drops a crate and some sand into a pool, and prints the world as text.
using Ashfall;

using var world = new World(64, 24);
world.Draw(Shape.Rect(0, 16, 64, 8), world.MaterialNamed("water"));
world.Draw(Shape.Circle(16, 4, 4), world.MaterialNamed("sand"));
Body crate = world.CreateBody(
    new BodyDef(Shape.Rect(40, 2, 8, 6), world.MaterialNamed("wood")) { Spin = 0.02f });

for (int tick = 0; tick < 5 * Engine.TicksPerSecond; tick++)
{
    world.Step();
}

var row = new Material[64];
for (int y = 0; y < 24; y++)
{
    world.Read(0, y, row.Length, 1, row);
    Console.WriteLine(string.Concat(row.Select((material, x) =>
        world.BodyAt(x, y) == crate ? '#'
        : material == Material.Air ? ' '
        : world.Materials.Name(material)![0])));
}
BodyInfo info = world.Get(crate);
Console.WriteLine($"The crate floats at {info.X:F1}, {info.Y:F1}.");
