//! Which signals each notice becomes.

use godot::prelude::*;
use wagtongue_story::{
    EntityId, Event, EventKind, FactChange, Message, Notice, Quest, QuestState, Simulation, Step,
    StepOutcome, Topic, TypeId, World, ZoneChange,
};

use super::handles::Handles;
use super::listeners::Emitter::{self, NodeOf};
use super::listeners::Listeners;
use super::message_log::MessageLog;
use super::queue::{Item, SignalQueue};
use super::roster::Roster;
use crate::script::{barks, records, rumours, values};
use crate::step::NpcStep;

/// Collects signals, and builds arguments only for those that have a listener.
struct Signals<'stage>(Vec<Item>, &'stage Audience<'stage>);

impl Signals<'_> {
    fn add<const N: usize>(
        &mut self,
        from: impl Into<Option<Emitter>>,
        signal: &'static str,
        arguments: impl FnOnce() -> [Variant; N],
    ) {
        let Audience { listeners, roster, .. } = self.1;
        if let Some(from) = from.into().and_then(|from| listeners.if_heard(roster, from, signal)) {
            self.0.push(Item::Signal(from, signal, arguments().into()));
        }
    }
}

/// Those who may listen, and all that the arguments of their signals are made from.
pub(super) struct Audience<'stage> {
    pub simulation: &'stage Simulation,
    pub roster: &'stage Roster,
    pub handles: &'stage Handles,
    pub messages: &'stage MessageLog,
    pub queue: &'stage SignalQueue,
    pub listeners: &'stage Listeners,
}

impl Audience<'_> {
    pub fn signals_for(&self, notice: Notice) -> Vec<Item> {
        let mut signals = Signals(Vec::new(), self);
        let goal_name = |goal| self.simulation.rules().goals.name(goal).to_variant();
        match notice {
            Notice::Happened(event) => self.event_happened(&event, &mut signals),
            Notice::Heard(who, memory) => signals.add(NodeOf(who), "heard", || {
                [rumours::rumour(self.simulation, who, &memory).to_variant()]
            }),
            Notice::Changed(change) => self.fact_changed(change, &mut signals),
            Notice::StepBegan(step) => {
                self.handles.note_announced(step.id);
                self.step_began(&step, false, &mut signals);
            }
            Notice::NextLeg(step) => self.step_began(&step, true, &mut signals),
            Notice::Reaimed(step) => {
                let object = self.handles.known_step(step.id).map(|it| it.instance_id());
                signals.add(object.map(Emitter::Object), "destination_changed", || []);
            }
            Notice::ZoneChanged(ZoneChange { entity, from, to }) => {
                let name = |zone| self.truth().zone_name(zone).to_variant();
                signals.add(self.brain_of(entity), "zone_changed", || [name(from), name(to)]);
                signals.add(Emitter::World, "zone_changed", || {
                    [self.key(entity), name(from), name(to)]
                });
            }
            Notice::StepPaused(step) => self.step_signal(&step, "action_paused", &mut signals),
            Notice::StepResumed(step) => self.step_signal(&step, "action_resumed", &mut signals),
            Notice::StepEnded(step, outcome) => self.step_ended(&step, &outcome, &mut signals),
            Notice::GoalChosen(who, bound_goal) => {
                signals.add(NodeOf(who), "goal_chosen", || [goal_name(bound_goal.goal)]);
            }
            Notice::PlanFailed { who, bound_goal, budget_spent, .. } => {
                let reason = if budget_spent { "budget_spent" } else { "impossible" };
                signals.add(NodeOf(who), "plan_failed", || {
                    [goal_name(bound_goal.goal), reason.to_variant()]
                });
            }
            Notice::OrderEnded(who, order, outcome) => {
                signals.add(NodeOf(who), "order_finished", || {
                    let reason = match &outcome {
                        StepOutcome::Failed(why) | StepOutcome::Refused(why) => {
                            self.truth().sentence(why)
                        }
                        StepOutcome::Succeeded | StepOutcome::Cancelled => String::new(),
                    };
                    let succeeded = outcome == StepOutcome::Succeeded;
                    [
                        order.number.cast_signed().to_variant(),
                        succeeded.to_variant(),
                        reason.to_variant(),
                    ]
                });
            }
            Notice::Created(id) => signals.add(Emitter::World, "entity_created", || [self.key(id)]),
            Notice::Removed(_, key) => {
                signals.add(Emitter::World, "entity_removed", || [key.to_variant()])
            }
            Notice::Retyped(id) => signals.add(Emitter::World, "types_changed", || [self.key(id)]),
            Notice::LeftStage(id) => signals.add(Emitter::World, "left_stage", || [self.key(id)]),
            Notice::EnteredStage(id) => {
                signals.add(Emitter::World, "entered_stage", || [self.key(id)])
            }
            Notice::Delivered(message) => self.message_delivered(&message, &mut signals),
            Notice::ConsentAsked { player, step, label, .. } => {
                signals.add(NodeOf(player), "consent_requested", || {
                    let text = self.truth().words(&label);
                    [(step.number as i64).to_variant(), self.key(step.actor), text.to_variant()]
                });
            }
            Notice::Barked(bark) => {
                let fields = || barks::bark(self.truth(), &bark);
                signals.add(NodeOf(bark.speaker), "barked", || {
                    let fields = fields();
                    [fields.at("text"), fields.to_variant()]
                });
                signals.add(Emitter::World, "barked", || [fields().to_variant()]);
            }
            Notice::Quest(quest) => self.quest_changed(&quest, &mut signals),
            Notice::Rerouted(quest) => self.quest_rerouted(&quest, &mut signals),
            Notice::Progressed(quest) => {
                let object = self.handles.quest(self.simulation, &quest);
                signals.0.push(Item::Signal(object.clone().upcast(), "progressed", Vec::new()));
                signals.add(Emitter::World, "quest_changed", || [object.to_variant()]);
            }
            #[allow(unreachable_patterns, reason = "a new kind of notice need not be a signal")]
            _ => {}
        }
        signals.0
    }

    pub fn signals_for_resumed(&self, step: &Step) -> Vec<Item> {
        let mut signals = Signals(Vec::new(), self);
        self.step_began(step, true, &mut signals);
        signals.0
    }

    fn brain_of(&self, id: EntityId) -> Option<Emitter> {
        self.truth().is(id, TypeId::CHARACTER).then_some(NodeOf(id))
    }

    fn key(&self, id: EntityId) -> Variant {
        self.truth().key(id).to_variant()
    }

    fn truth(&self) -> &World {
        self.simulation.world()
    }

    fn step_object(&self, step: &Step) -> Gd<NpcStep> {
        self.handles.step(self.simulation, self.queue, step)
    }

    fn event_happened(&self, event: &Event, signals: &mut Signals) {
        signals.add(Emitter::World, "event_happened", || {
            [records::event(self.truth(), event).to_variant()]
        });
        if event.kind == EventKind::Sifted {
            signals.add(Emitter::World, "arc_found", || {
                [records::event(self.truth(), event).to_variant()]
            });
        }
        if let (EventKind::Ended, Topic::Ending(ending)) = (event.kind, event.topic) {
            signals.add(Emitter::World, "ended", || {
                [self.simulation.rules().endings.name(ending).to_variant()]
            });
        }
        let (actor, target) = (NodeOf(event.actor), || self.key(event.target));
        match (event.kind, &event.claim) {
            (EventKind::Heard, _) => signals.add(actor, "noise_heard", || [target()]),
            (EventKind::Died, _) => signals.add(actor, "died", || [target()]),
            (EventKind::Told | EventKind::Lied, Some(claim)) => signals.add(actor, "told", || {
                let record = self.truth().claim_record(claim);
                [target(), rumours::claim(&record).to_variant()]
            }),
            _ => {}
        }
    }

    fn fact_changed(&self, FactChange { fact, new, .. }: FactChange, signals: &mut Signals) {
        let name = || self.simulation.rules().properties.name(fact.property).to_variant();
        let value = || values::of_property(self.truth(), fact.property, new);
        let subject = || self.key(fact.subject);
        let Some(other) = fact.toward.some() else {
            signals.add(NodeOf(fact.subject), "fact_changed", || [name(), value()]);
            return signals.add(Emitter::World, "fact_changed", || [subject(), name(), value()]);
        };
        let brain = self.brain_of(fact.subject);
        signals.add(brain, "relation_changed", || [name(), self.key(other), value()]);
        signals.add(Emitter::World, "relation_changed", || {
            [name(), subject(), self.key(other), value()]
        });
    }

    fn step_began(&self, step: &Step, is_resumed: bool, signals: &mut Signals) {
        if self.roster.node_of(step.id.actor).is_none() {
            return;
        }
        if is_resumed {
            self.step_object(step).bind_mut().resumed = true;
        }
        signals
            .add(NodeOf(step.id.actor), "action_started", || [self.step_object(step).to_variant()]);
        signals.0.extend(step.destination.map(|_| Item::WalkOnOffer(step.id)));
    }

    fn step_signal(&self, step: &Step, signal: &'static str, signals: &mut Signals) {
        signals.add(NodeOf(step.id.actor), signal, || [self.step_object(step).to_variant()]);
    }

    fn step_ended(&self, step: &Step, outcome: &StepOutcome, signals: &mut Signals) {
        let known = self.handles.take_step(step.id);
        let succeeded = (*outcome == StepOutcome::Succeeded).to_variant();
        if let Some(object) = &known {
            let signal = |name, arguments| Item::Signal(object.clone().upcast(), name, arguments);
            if *outcome == StepOutcome::Cancelled {
                signals.0.push(signal("cancelled", Vec::new()));
            }
            signals.0.push(signal("finished", vec![succeeded.clone()]));
            signals.0.push(Item::Spent(object.clone().upcast()));
        }
        signals.add(NodeOf(step.id.actor), "action_finished", || {
            let object =
                known.unwrap_or_else(|| self.handles.new_step(self.truth(), step, Some(outcome)));
            [object.to_variant(), succeeded]
        });
    }

    fn message_delivered(&self, message: &Message, signals: &mut Signals) {
        let fields = || [records::message(self.truth(), message).to_variant()];
        signals.add(NodeOf(message.receiver), "message_received", fields);
        for manager in self.messages.managers() {
            signals.add(Emitter::Object(manager), "message_delivered", fields);
        }
    }

    fn quest_changed(&self, quest: &Quest, signals: &mut Signals) {
        let object = self.handles.quest(self.simulation, quest);
        if quest.state == QuestState::Offered {
            for party in [quest.giver, quest.player] {
                signals.add(NodeOf(party), "quest_offered", || [object.to_variant()]);
            }
        } else {
            let state = vec![quest.state.name().to_variant()];
            let ended = (!quest.state.is_open()).then_some("ended");
            for signal in ["state_changed"].into_iter().chain(ended) {
                signals.0.push(Item::Signal(object.clone().upcast(), signal, state.clone()));
            }
        }
        signals.add(Emitter::World, "quest_changed", || [object.to_variant()]);
        if !quest.state.is_open() {
            self.handles.forget_quest(quest.id);
            signals.0.push(Item::Spent(object.upcast()));
        }
    }

    fn quest_rerouted(&self, quest: &Quest, signals: &mut Signals) {
        let object = self.handles.quest(self.simulation, quest);
        let ready = quest.is_marked_ready().then_some("became_ready");
        for signal in ["routes_changed"].into_iter().chain(ready) {
            signals.0.push(Item::Signal(object.clone().upcast(), signal, Vec::new()));
        }
        signals.add(Emitter::World, "quest_changed", || [object.to_variant()]);
    }
}
