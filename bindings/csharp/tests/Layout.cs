using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.Json.Nodes;
using Ashfall.Native;

// The raw layer agrees with what the C compiler says in api.json.
static class Layout
{
    public static void Check(string path)
    {
        Marshal.PrelinkAll(typeof(C));
        var api = JsonNode.Parse(File.ReadAllText(path))!;
        Assert.That(typeof(C).GetMethods().Count(m => m.IsStatic) == api["functions"]!.AsArray().Count);

        foreach (var entry in api["structs"]!.AsArray())
        {
            string name = (string)entry!["name"]!;
            string plain = name == "ash_path" ? "FoundPath" : name[4..].Replace("_", "");
            var type = typeof(C).Assembly.GetType($"Ashfall.Native.{name}")
                ?? typeof(C).Assembly.GetType($"Ashfall.{plain}", true, ignoreCase: true)!;
            var offsets = type
                .GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
                .Select(field => (int)Marshal.OffsetOf(type, field.Name));
            var expected = entry["fields"]!.AsArray().Select(field => (int)field!["offset"]![1]!);
            int size = (int)typeof(Unsafe).GetMethod("SizeOf")!.MakeGenericMethod(type).Invoke(null, null)!;
            Assert.That(offsets.SequenceEqual(expected) && size == (int)entry["size"]![1]!, name);
        }
    }
}
