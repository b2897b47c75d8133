//! Which signals each notice becomes.

use std::cell::RefCell;

use godot::prelude::*;
use rustc_hash::FxHashMap;
use wagtongue_story::{
    EntityId, Event, EventKind, FactChange, Message, Notice, Quest, QuestState, Simulation, Step,
    StepOutcome, Topic, TypeId, World, ZoneChange,
};

use super::handles::Handles;
use super::message_log::MessageLog;
use super::queue::{Item, SignalQueue};
use super::roster::Roster;
use crate::script::{barks, live, records, rumours, values};
use crate::step::NpcStep;

/// Making a `StringName` costs more than asking whether anyone listens, so each is made once.
pub(super) type SignalNames = RefCell<FxHashMap<&'static str, StringName>>;

/// Collects signals, and builds arguments only for those that have a listener.
struct Signals<'stage>(Vec<Item>, &'stage SignalNames);

impl Signals<'_> {
    fn add<const N: usize>(
        &mut self,
        from: Option<InstanceId>,
        signal: &'static str,
        arguments: impl FnOnce() -> [Variant; N],
    ) {
        let is_heard = |from: &Gd<Object>| {
            from.has_connections(
                &*self.1.borrow_mut().entry(signal).or_insert_with(|| signal.into()),
            )
        };
        if let Some(from) = from.and_then(live::<Object>).filter(is_heard) {
            self.0.push(Item::Signal(from, signal, arguments().into()));
        }
    }
}

/// Those who may listen, and all that the arguments of their signals are made from.
pub(super) struct Audience<'stage> {
    pub simulation: &'stage Simulation,
    /// The `NpcWorld`.
    pub world: InstanceId,
    pub roster: &'stage Roster,
    pub handles: &'stage Handles,
    pub messages: &'stage MessageLog,
    pub queue: &'stage SignalQueue,
    pub names: &'stage SignalNames,
}

impl Audience<'_> {
    pub fn signals_for(&self, notice: Notice) -> Vec<Item> {
        let mut signals = Signals(Vec::new(), self.names);
        let world = Some(self.world);
        let goal_name = |goal| self.simulation.rules().goals.name(goal).to_variant();
        match notice {
            Notice::Happened(event) => self.event_happened(&event, &mut signals),
            Notice::Heard(who, memory) => signals.add(self.roster.node_of(who), "heard", || {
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
                signals.add(object, "destination_changed", || []);
            }
            Notice::ZoneChanged(ZoneChange { entity, from, to }) => {
                let name = |zone| self.truth().zone_name(zone).to_variant();
                let brain = self
                    .roster
                    .node_of(entity)
                    .filter(|_| self.truth().is(entity, TypeId::CHARACTER));
                signals.add(brain, "zone_changed", || [name(from), name(to)]);
                signals.add(world, "zone_changed", || [self.key(entity), name(from), name(to)]);
            }
            Notice::StepPaused(step) => self.step_signal(&step, "action_paused", &mut signals),
            Notice::StepResumed(step) => self.step_signal(&step, "action_resumed", &mut signals),
            Notice::StepEnded(step, outcome) => self.step_ended(&step, &outcome, &mut signals),
            Notice::GoalChosen(who, bound_goal) => {
                signals
                    .add(self.roster.node_of(who), "goal_chosen", || [goal_name(bound_goal.goal)]);
            }
            Notice::PlanFailed { who, bound_goal, budget_spent, .. } => {
                let reason = if budget_spent { "budget_spent" } else { "impossible" };
                signals.add(self.roster.node_of(who), "plan_failed", || {
                    [goal_name(bound_goal.goal), reason.to_variant()]
                });
            }
            Notice::OrderEnded(who, order, outcome) => {
                signals.add(self.roster.node_of(who), "order_finished", || {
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
            Notice::Created(id) => signals.add(world, "entity_created", || [self.key(id)]),
            Notice::Removed(_, key) => signals.add(world, "entity_removed", || [key.to_variant()]),
            Notice::Retyped(id) => signals.add(world, "types_changed", || [self.key(id)]),
            Notice::LeftStage(id) => signals.add(world, "left_stage", || [self.key(id)]),
            Notice::EnteredStage(id) => signals.add(world, "entered_stage", || [self.key(id)]),
            Notice::Delivered(message) => self.message_delivered(&message, &mut signals),
            Notice::ConsentAsked { player, step, label, .. } => {
                signals.add(self.roster.node_of(player), "consent_requested", || {
                    let text = self.truth().words(&label);
                    [(step.number as i64).to_variant(), self.key(step.actor), text.to_variant()]
                });
            }
            Notice::Barked(bark) => {
                let fields = || barks::bark(self.truth(), &bark);
                signals.add(self.roster.node_of(bark.speaker), "barked", || {
                    let fields = fields();
                    [fields.at("text"), fields.to_variant()]
                });
                signals.add(Some(self.world), "barked", || [fields().to_variant()]);
            }
            Notice::Quest(quest) => self.quest_changed(&quest, &mut signals),
            Notice::Rerouted(quest) => self.quest_rerouted(&quest, &mut signals),
            Notice::Progressed(quest) => {
                let object = self.handles.quest(self.simulation, &quest);
                signals.0.push(Item::Signal(object.clone().upcast(), "progressed", Vec::new()));
                signals.add(Some(self.world), "quest_changed", || [object.to_variant()]);
            }
            #[allow(unreachable_patterns, reason = "a new kind of notice need not be a signal")]
            _ => {}
        }
        signals.0
    }

    pub fn signals_for_resumed(&self, step: &Step) -> Vec<Item> {
        let mut signals = Signals(Vec::new(), self.names);
        self.step_began(step, true, &mut signals);
        signals.0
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
        signals.add(Some(self.world), "event_happened", || {
            [records::event(self.truth(), event).to_variant()]
        });
        if event.kind == EventKind::Sifted {
            signals.add(Some(self.world), "arc_found", || {
                [records::event(self.truth(), event).to_variant()]
            });
        }
        if let (EventKind::Ended, Topic::Ending(ending)) = (event.kind, event.topic) {
            signals.add(Some(self.world), "ended", || {
                [self.simulation.rules().endings.name(ending).to_variant()]
            });
        }
        let (actor, target) = (self.roster.node_of(event.actor), || self.key(event.target));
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
        let (node, world) = (self.roster.node_of(fact.subject), Some(self.world));
        let subject = || self.key(fact.subject);
        let Some(other) = fact.toward.some() else {
            signals.add(node, "fact_changed", || [name(), value()]);
            return signals.add(world, "fact_changed", || [subject(), name(), value()]);
        };
        let brain = node.filter(|_| self.truth().is(fact.subject, TypeId::CHARACTER));
        signals.add(brain, "relation_changed", || [name(), self.key(other), value()]);
        signals.add(world, "relation_changed", || [name(), subject(), self.key(other), value()]);
    }

    fn step_began(&self, step: &Step, is_resumed: bool, signals: &mut Signals) {
        let Some(brain) = self.roster.node_of(step.id.actor) else { return };
        if is_resumed {
            self.step_object(step).bind_mut().resumed = true;
        }
        signals.add(Some(brain), "action_started", || [self.step_object(step).to_variant()]);
        signals.0.extend(step.destination.map(|_| Item::WalkOnOffer(step.id)));
    }

    fn step_signal(&self, step: &Step, signal: &'static str, signals: &mut Signals) {
        signals.add(self.roster.node_of(step.id.actor), signal, || {
            [self.step_object(step).to_variant()]
        });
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
        signals.add(self.roster.node_of(step.id.actor), "action_finished", || {
            let object =
                known.unwrap_or_else(|| self.handles.new_step(self.truth(), step, Some(outcome)));
            [object.to_variant(), succeeded]
        });
    }

    fn message_delivered(&self, message: &Message, signals: &mut Signals) {
        let fields = || [records::message(self.truth(), message).to_variant()];
        signals.add(self.roster.node_of(message.receiver), "message_received", fields);
        for manager in self.messages.managers() {
            signals.add(Some(manager), "message_delivered", fields);
        }
    }

    fn quest_changed(&self, quest: &Quest, signals: &mut Signals) {
        let object = self.handles.quest(self.simulation, quest);
        if quest.state == QuestState::Offered {
            for party in [quest.giver, quest.player] {
                signals.add(self.roster.node_of(party), "quest_offered", || [object.to_variant()]);
            }
        } else {
            let state = vec![quest.state.name().to_variant()];
            let ended = (!quest.state.is_open()).then_some("ended");
            for signal in ["state_changed"].into_iter().chain(ended) {
                signals.0.push(Item::Signal(object.clone().upcast(), signal, state.clone()));
            }
        }
        signals.add(Some(self.world), "quest_changed", || [object.to_variant()]);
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
        signals.add(Some(self.world), "quest_changed", || [object.to_variant()]);
    }
}
