//! The simulation, tested through its public face. One program links faster than many.

mod commands;
mod errands;
mod expressions;
mod files;
mod invariants;
mod manual;
mod mistakes;
mod quests;
mod scenarios;
mod stage;
mod village;
