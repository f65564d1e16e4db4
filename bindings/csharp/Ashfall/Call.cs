using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;

namespace Ashfall;

/// <summary>
/// One call of the library: the locks of its objects, and the memory of its arguments. The library
/// never calls back, so each thread reuses one of these, and a call makes no garbage.
/// </summary>
internal sealed unsafe class Call : IDisposable
{
    [ThreadStatic]
    private static Call? current;

    private readonly List<NativeObject> kept = new();
    private readonly List<object> locks = new();
    private readonly List<GCHandle> pins = new();
    private readonly List<IntPtr> blocks = new();

    /// <summary>The call's first object, which any object in its result is a part of.</summary>
    public NativeObject Owner => kept[0];

    public static Call Begin() => current ??= new Call();

    /// <summary>
    /// Keeps an object alive and to this thread until the call ends, and returns its address. An
    /// object that is an argument has no method that takes another, so two calls cannot deadlock.
    /// </summary>
    public IntPtr Use(NativeObject? used, bool changes)
    {
        if (used == null)
        {
            return IntPtr.Zero;
        }
        var whole = used.Lender ?? used;
        if (used.IsClosed || whole.IsClosed)
        {
            throw new ObjectDisposedException((used.IsClosed ? used : whole).GetType().Name);
        }
        bool added = false;
        whole.DangerousAddRef(ref added);
        kept.Add(whole);
        if (whole == used)
        {
            Monitor.Enter(used.Gate);
            locks.Add(used.Gate);
        }
        else if (changes)
        {
            throw new InvalidOperationException(
                $"A {whole.GetType().Name}'s {used.GetType().Name} cannot change.");
        }
        return used.DangerousGetHandle();
    }

    public byte* Allocate(int size)
    {
        blocks.Add(Marshal.AllocHGlobal(size));
        return (byte*)blocks[^1];
    }

    public byte* Text(string? text, string name)
    {
        if (text == null)
        {
            return null;
        }
        int size = Encoding.UTF8.GetByteCount(text) + 1;
        byte* bytes = Allocate(size);
        Utf8.Write(text, bytes, size, name);
        return bytes;
    }

    public T* Pin<T>(T[]? array, string name, long rows, long columns = 1) where T : unmanaged
    {
        if (array == null)
        {
            return null;
        }
        Check.Size(array.Length, name, rows, columns);
        pins.Add(GCHandle.Alloc(array, GCHandleType.Pinned));
        return (T*)pins[^1].AddrOfPinnedObject();
    }

    public void Dispose()
    {
        Empty(locks, gate => Monitor.Exit(gate));
        Empty(kept, each => each.DangerousRelease());
        Empty(pins, pin => pin.Free());
        Empty(blocks, block => Marshal.FreeHGlobal(block));
    }

    private static void Empty<T>(List<T> items, Action<T> release)
    {
        if (items.Count != 0)
        {
            items.ForEach(release);
            items.Clear();
        }
    }
}
