//! The simulation, tested through its public face. One program links faster than many.

mod advice;
mod commands;
mod errands;
mod expressions;
mod files;
mod generator;
mod gossip;
mod hearsay;
mod invariants;
mod manual;
mod mistakes;
mod noise;
mod orientation;
mod papers;
mod quests;
mod sample_saves;
mod saves;
mod scenarios;
mod seeking;
mod settlements;
mod slips;
mod stage;
mod tasks;
mod updates;
mod village;
mod why;
