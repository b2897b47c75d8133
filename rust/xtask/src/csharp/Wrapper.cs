// Written by `cargo xtask csharp`. Changes are lost when the addon is upgraded.
#nullable enable

using System;
using System.Runtime.CompilerServices;
using Godot;

namespace Wagtongue;

/// <summary>A typed view of one of Wagtongue's objects. C# cannot extend an extension's class.</summary>
public abstract class Wrapper<T> where T : GodotObject
{
    // From the delegate that Godot calls to the handler that it stands for.
    private static readonly ConditionalWeakTable<Delegate, Delegate> Handlers = new();

    private protected Wrapper(GodotObject instance, string className)
    {
        ArgumentNullException.ThrowIfNull(instance);
        if (!instance.IsClass(className))
        {
            throw new ArgumentException($"It is a {instance.GetClass()}, not an {className}.", nameof(instance));
        }
        Instance = (T)instance;
    }

    /// <summary>The object itself, for Godot's own calls.</summary>
    public T Instance { get; }

    /// <summary>Lets it go wherever Godot takes a Variant.</summary>
    public static implicit operator Variant(Wrapper<T>? wrapper) => wrapper is null ? default : Variant.From<GodotObject>(wrapper.Instance);

    /// <summary>Whether both are views of one object.</summary>
    public static bool operator ==(Wrapper<T>? left, Wrapper<T>? right) => Equals(left, right);

    /// <summary>Whether they are views of different objects.</summary>
    public static bool operator !=(Wrapper<T>? left, Wrapper<T>? right) => !Equals(left, right);

    /// <inheritdoc/>
    public override bool Equals(object? other) => other is Wrapper<T> wrapper && ReferenceEquals(wrapper.Instance, Instance);

    /// <inheritdoc/>
    public override int GetHashCode() => RuntimeHelpers.GetHashCode(Instance);

    private protected void Connect(StringName signal, Delegate handler, Callable relay)
    {
        Handlers.Add(relay.Delegate, handler);
        Instance.Connect(signal, relay);
    }

    // The connections are asked for, so that a handler can be removed through any view of the object.
    private protected void Disconnect(StringName signal, Delegate handler)
    {
        if (!GodotObject.IsInstanceValid(Instance))
        {
            return;
        }
        foreach (var connection in Instance.GetSignalConnectionList(signal))
        {
            var relay = connection["callable"].AsCallable();
            if (relay.Delegate is { } key && Handlers.TryGetValue(key, out var known) && known.Equals(handler))
            {
                Instance.Disconnect(signal, relay);
                return;
            }
        }
    }

    // Godot sees only the relay, so it cannot drop a handler whose node has been freed.
    private protected bool IsStillWanted(StringName signal, Delegate handler)
    {
        if (handler.Target is GodotObject owner && !GodotObject.IsInstanceValid(owner))
        {
            Disconnect(signal, handler);
            return false;
        }
        return true;
    }

    // A typed property refuses an untyped array, so the items go into one of the property's own type.
    private protected void SetArray(StringName property, Variant items)
    {
        var typed = Instance.Get(property).AsGodotArray().Duplicate();
        typed.Clear();
        foreach (var item in items.AsGodotArray())
        {
            typed.Add(item);
        }
        Instance.Set(property, typed);
    }
}
