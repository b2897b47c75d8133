//! The simulation, tested through its public face. One program links faster than many.

mod commands;
mod errands;
mod expressions;
mod files;
mod gossip;
mod hearsay;
mod invariants;
mod manual;
mod mistakes;
mod noise;
mod quests;
mod scenarios;
mod seeking;
mod stage;
mod village;
mod why;
