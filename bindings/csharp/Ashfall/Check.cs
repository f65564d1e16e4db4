using System;
using System.IO;
using Ashfall.Native;

namespace Ashfall;

/// <summary>Throws for what C cannot check, and for the failures that C reports.</summary>
internal static unsafe class Check
{
    public static void NotNull(object? value, string name)
    {
        _ = value ?? throw new ArgumentNullException(name);
    }

    public static int Index(int index, int length) =>
        (uint)index < length ? index : throw new ArgumentOutOfRangeException(nameof(index));

    public static void Size(int length, string name, long rows, long columns = 1, long depth = 1)
    {
        double wanted = Product(rows, columns, depth);
        if (length != wanted)
        {
            throw new ArgumentException($"It has {length} items, but must have {wanted}.", name);
        }
    }

    /// <summary>For rows of bytes. Returns the stride, which is 0 for rows with no gaps.</summary>
    public static int Rows(
        int length, int stride, string name, long rows, long columns, long depth = 1)
    {
        if (stride == 0)
        {
            Size(length, name, rows, columns, depth);
            return (int)(columns * depth);
        }
        double row = Product(1, columns, depth), wanted = Product(rows, stride, 1) - stride + row;
        if (stride < row)
        {
            throw new ArgumentException($"It is less than a row of {row} bytes.", nameof(stride));
        }
        return length >= wanted
            ? stride
            : throw new ArgumentException($"It has {length} bytes, but needs {wanted}.", name);
    }

    public static void Error(ash_error* error)
    {
        if (error->Status != Ashfall.Status.Ok)
        {
            throw Failure(error->Status, error->Message);
        }
    }

    public static void Status(Status status, string method)
    {
        if (status != Ashfall.Status.Ok)
        {
            throw Failure(status, $"{method}: {Utf8.Read(C.ash_status_text(status))}");
        }
    }

    public static void Count(long count, string method) =>
        Status(count < 0 ? Ashfall.Status.ErrorArgument : Ashfall.Status.Ok, method);

    // A double holds any length exactly, and does not overflow.
    private static double Product(long rows, long columns, long depth) =>
        rows >= 0 && columns >= 0
            ? (double)rows * columns * depth
            : throw new ArgumentException("A size cannot be negative.");

    private static Exception Failure(Status status, string message) => status switch
    {
        Ashfall.Status.ErrorLimit => new ArgumentOutOfRangeException(null, message),
        Ashfall.Status.ErrorMemory => new InsufficientMemoryException(message),
        Ashfall.Status.ErrorFile => new IOException(message),
        Ashfall.Status.ErrorFormat => new InvalidDataException(message),
        Ashfall.Status.ErrorUnsupported => new NotSupportedException(message),
        _ => new ArgumentException(message),
    };
}
