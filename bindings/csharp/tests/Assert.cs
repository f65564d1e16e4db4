using System.Runtime.CompilerServices;

static class Assert
{
    public static void That(bool holds, [CallerArgumentExpression(nameof(holds))] string code = "")
    {
        if (!holds)
        {
            throw new Exception($"This is false: {code}");
        }
    }

    public static void Throws<T>(
        Action action, string words = "", [CallerArgumentExpression(nameof(action))] string code = "")
    {
        try
        {
            action();
        }
        catch (Exception error) when (error.GetType() == typeof(T) && error.Message.Contains(words))
        {
            return;
        }
        throw new Exception($"This does not throw: {code}");
    }
}
