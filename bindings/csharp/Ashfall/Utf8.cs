using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Ashfall;

/// <summary>C's strings, which end in a zero.</summary>
internal static unsafe class Utf8
{
    public static string? Read(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text);

    public static void Write(string text, byte* bytes, int size, string name)
    {
        Check.NotNull(text, name);
        if (text.Contains('\0'))
        {
            throw new ArgumentException("It cannot hold a null character.", name);
        }
        if (Encoding.UTF8.GetByteCount(text) >= size)
        {
            throw new ArgumentException($"It cannot be longer than {size - 1} bytes.", name);
        }
        bytes[Encoding.UTF8.GetBytes(text, new Span<byte>(bytes, size))] = 0;
    }
}
