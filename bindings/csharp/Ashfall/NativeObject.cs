using System;
using System.Runtime.InteropServices;

namespace Ashfall;

/// <summary>
/// An object of the library. Disposing frees it, though never while a call is using it. After
/// that, each call throws an <see cref="ObjectDisposedException"/>.
/// </summary>
public abstract class NativeObject : SafeHandle
{
    private protected NativeObject(IntPtr address = default, NativeObject? lender = null)
        : base(IntPtr.Zero, ownsHandle: lender == null)
    {
        SetHandle(address);
        Lender = lender;
    }

    /// <inheritdoc/>
    public override bool IsInvalid => handle == IntPtr.Zero;

    /// <summary>The object that this is a part of, as a world's materials are of it.</summary>
    internal NativeObject? Lender { get; }

    /// <summary>What calls lock. A game may be locking the object itself.</summary>
    internal object Gate { get; } = new();

    /// <inheritdoc/>
    protected override bool ReleaseHandle()
    {
        Destroy();
        return true;
    }

    private protected abstract void Destroy();
}
