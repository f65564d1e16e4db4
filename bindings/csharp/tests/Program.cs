// tests API.JSON, or tests bench. NuGet's test frameworks would be the only packages to download.
using System.Reflection;

if (args[0] == "bench")
{
    Bench.Run();
    return;
}
Layout.Check(args[0]);
Docs.Run();
var tests = new[] { typeof(Worlds), typeof(Mistakes) }
    .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
    .ToList();
tests.ForEach(test => test.Invoke(null, null));
Console.WriteLine($"{tests.Count} tests passed.");
