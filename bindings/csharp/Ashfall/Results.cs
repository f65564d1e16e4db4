using System;
using Ashfall.Native;

namespace Ashfall;

/// <summary>Copies what C gives back into arrays, which stay valid after the world changes.</summary>
internal static unsafe class Results
{
    public delegate int Lister<T>(Span<T> room);

    public static T[]? Copy<T>(T* items, long rows, long columns = 1) where T : unmanaged =>
        items == null ? null : new Span<T>(items, checked((int)(rows * columns))).ToArray();

    public static byte[] Take(ash_buffer buffer)
    {
        try
        {
            return Copy(buffer.Data, (long)buffer.Size)!;
        }
        finally
        {
            C.ash_buffer_free(&buffer);
        }
    }

    /// <summary>It asks until the length holds, since another thread may step in between.</summary>
    public static T[] List<T>(Lister<T> list)
    {
        var items = Array.Empty<T>();
        for (int count; (count = list(items)) != items.Length;)
        {
            items = new T[count];
        }
        return items;
    }
}
