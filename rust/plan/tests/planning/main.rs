//! The planner's behaviour, and its agreement with a brute-force search.

mod brute_force;
mod build;
mod formulas;
mod game_tasks;
mod levels;
mod optimality;
mod pruning;
mod random;
mod routes;
mod scenarios;
