//! What a game engine keeps beside the simulation, and saves with it.

use serde::{Deserialize, Serialize};

use crate::rules::{EntityId, Point};
use crate::world::Message;

/// What a game engine keeps beside the simulation, and saves with it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scene {
    /// The latest messages, oldest first.
    pub message_log: Vec<Message>,
    /// From a save of format 1: the entities that have no id, each with the path of its node.
    pub node_paths: Vec<(EntityId, String)>,
    /// The storyworld's places and objects that a node has given its starting values.
    pub furnished: Vec<EntityId>,
    /// The entities of nodes that scene files place with no id.
    pub placed: Vec<PlacedNode>,
    /// The entities of nodes that scripts spawned with no id.
    pub spawned: Vec<SpawnedNode>,
    /// Where nodes have put places and objects.
    pub layout: Vec<LaidOut>,
    /// The characters to release on loading, since what held them is not saved.
    pub briefly_held: Vec<EntityId>,
    /// The level that each player's body was last in.
    pub player_levels: Vec<PlayerLevel>,
    /// Which way characters face, where walking turns them.
    pub facings: Vec<Facing>,
    /// Where characters stand at places, or mean to.
    pub spots: Vec<OwnSpot>,
}

/// Which way a character's body or eyes face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Facing {
    /// The character.
    pub entity: EntityId,
    /// Whether it is of eyes that turn by themselves, and not of the body.
    pub is_of_eyes: bool,
    /// In ten-thousandths of a radian.
    pub angle: i32,
}

/// A character's own spot at a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OwnSpot {
    /// The character.
    pub entity: EntityId,
    /// The place.
    pub place: EntityId,
    /// From the place's centre, in thousandths of a scene unit.
    pub offset: [i32; 2],
}

/// The level in which a player's position was saved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerLevel {
    /// The player.
    pub entity: EntityId,
    /// The level's file.
    pub scene: String,
    /// What finds that file if it has moved, or nothing.
    pub scene_uid: String,
}

/// A node in one instance of a scene file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlacedNode {
    /// Its entity, which may have been removed.
    pub entity: EntityId,
    /// The scene's file.
    pub scene: String,
    /// What finds that file if it has moved, or nothing.
    pub scene_uid: String,
    /// What the node is known by within the scene.
    pub marks: String,
    /// The path of the instance's parent.
    pub parent: String,
    /// What tells the instance from others there, or nothing.
    pub label: String,
}

/// A node that a script spawned.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SpawnedNode {
    /// Its entity, which may have been removed.
    pub entity: EntityId,
    /// What it can be known by in another run of the game, or nothing.
    pub address: String,
    /// The run of the game that it lived in.
    pub run: u64,
    /// Its number in that run.
    pub node: i64,
}

/// Where a node has put a place or an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LaidOut {
    /// The place or object.
    pub entity: EntityId,
    /// Where its node began.
    pub start: Point,
    /// Where a node last showed it.
    pub shown: Point,
    /// The place that it was then at.
    pub place: EntityId,
}
