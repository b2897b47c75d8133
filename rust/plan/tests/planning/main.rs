//! The planner's behaviour, and its agreement with a brute-force search.

mod brute_force;
mod build;
mod demand;
mod formulas;
mod game_tasks;
mod levels;
mod long_searches;
mod optimality;
mod pddl;
mod pddl_mistakes;
mod pruning;
mod random;
mod routes;
mod scaling;
mod scenarios;
