using System;
using Ashfall.Native;

namespace Ashfall;

/// <summary>A grid of cells that fall, flow, burn and corrode, one tick at a time.</summary>
public sealed unsafe partial class World
{
    /// <summary>A walled world full of air, with the built-in materials.</summary>
    public World(int width, int height) : this(new WorldDef { Width = width, Height = height })
    {
    }

    /// <summary>Its table of materials, which cannot change.</summary>
    public Materials Materials => Def.Materials!;

    /// <summary>Paints the default view, as RGBA, row after row.</summary>
    public void Paint(Span<byte> pixels) => Paint(new View(this), pixels);

    /// <summary>
    /// Closed loops round what passes the filter, by default terrain. A loop runs clockwise, unless
    /// it is a hole. With a tolerance it has fewer vertices, and moves by at most that many cells.
    /// </summary>
    public Vertex[][] Outlines(Region region, Filter? filter = null, float tolerance = 0)
    {
        using var call = Call.Begin();
        var world = call.Use(this, false);
        var given = filter?.ToNative(call) ?? default;
        var passed = filter == null ? null : &given;
        ash_outlines found = default;
        Check.Status(C.ash_world_outlines(world, region, passed, tolerance, &found), "Outlines");

        var loops = new Outline[found.LoopCapacity = found.LoopCount];
        var vertices = new Vertex[found.VertexCapacity = found.VertexCount];
        fixed (Outline* loopRoom = loops)
        fixed (Vertex* vertexRoom = vertices)
        {
            found.Loops = loopRoom;
            found.Vertices = vertexRoom;
            Check.Status(
                C.ash_world_outlines(world, region, passed, tolerance, &found), "Outlines");
        }
        return Array.ConvertAll(loops, loop => vertices.AsSpan(loop.First, loop.Count).ToArray());
    }
}
