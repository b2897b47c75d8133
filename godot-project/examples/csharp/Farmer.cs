using Godot;
using Wagtongue;

/// <summary>The starter example's <c>farmer.gd</c>, in C#.</summary>
public partial class Farmer : Node2D
{
    private const int Swings = 3;

    private NpcBrain _brain;

    public override void _Ready()
    {
        _brain = new NpcBrain(GetNode("Brain"));
        _brain.ActionStarted += OnActionStarted;
    }

    private void OnActionStarted(NpcStep step)
    {
        long gold = _brain.GetFact("gold").AsInt64();
        GetNode<Label>("Caption").Text = $"{_brain.GetDisplayName()}, {gold} gold\n{step.Label}";
        if (step.Action == "work")
        {
            Hoe(step);
        }
    }

    // A claimed step waits for Finish, so the crop comes when the animation ends.
    private void Hoe(NpcStep step)
    {
        step.Claim();
        Tween swing = CreateTween().SetLoops(Swings);
        swing.TweenProperty(GetNode("Shape"), "rotation", 0.6, 0.6);
        swing.TweenProperty(GetNode("Shape"), "rotation", 0.0, 0.4);
        swing.Finished += () => step.Finish();
    }
}
