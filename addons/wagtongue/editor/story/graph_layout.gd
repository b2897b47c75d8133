@tool
extends RefCounted
## Chooses the nodes around a focus, and puts them in columns so that effects flow to the right.

## As `NpcDraft.get_graph` gives them, with a feed for each action that a goal calls for.
var nodes: Array
var feeds: Array
## From a node's index to its column.
var columns := {}


func _init(graph: Dictionary) -> void:
	nodes = graph.nodes
	feeds = graph.feeds
	for index in nodes.size():
		for action: String in nodes[index].calls_for:
			_call_for(find("action", action), index)


func find(kind: String, name: String) -> int:
	for index in nodes.size():
		if nodes[index].kind == kind and nodes[index].name == name:
			return index
	return -1


## A goal or action with what feeds it, to some depth, and with what it feeds.
func around(focus: int, depth: int) -> void:
	columns = {focus: 0}
	_spread("to", "from", -1, 1)
	_spread("from", "to", 1, 1)
	_spread("to", "from", -1, depth)


## Whatever changes a property, and whatever needs it.
func about(property: String) -> void:
	for side: String in ["gives", "needs"]:
		for index in nodes.size():
			if nodes[index][side].any(
				func(port: Dictionary) -> bool: return port.property == property
			):
				columns[index] = 0 if side == "gives" else 1


func everything() -> void:
	for index in nodes.size():
		if nodes[index].kind == "goal":
			columns[index] = 0
	_spread("to", "from", -1, nodes.size())
	var spare: int = (columns.values() + [0]).min() - 1
	for index in nodes.size():
		columns.get_or_add(index, spare)


## Keeps the feeds between the chosen nodes. Without details, only those that run to the right are
## kept, and only the needs and effects that they join.
func keep_links(with_details: bool) -> void:
	feeds = feeds.filter(
		func(it: Dictionary) -> bool: return it.from in columns and it.to in columns
	)
	if with_details:
		return
	feeds = feeds.filter(func(it: Dictionary) -> bool: return columns[it.from] < columns[it.to])
	for index: int in columns:
		_keep_joined_ports(index, "from", "gives")
		_keep_joined_ports(index, "to", "needs")


## Each column's nodes, in an order that keeps those that feed the same node together.
func stacks() -> Dictionary:
	var found := {}
	for index: int in columns:
		found.get_or_add(columns[index], []).append(index)
	return found


func _keep_joined_ports(index: int, end: String, side: String) -> void:
	var kept := []
	for feed: Dictionary in feeds:
		if feed[end] == index:
			var port: Dictionary = nodes[index][side][feed[side]]
			if not port in kept:
				kept.append(port)
			feed[side] = kept.find(port)
	nodes[index][side] = kept


func _spread(near: String, far: String, way: int, depth: int) -> void:
	for step in depth:
		for index: int in columns.keys():
			for feed: Dictionary in feeds if columns[index] == step * way else []:
				if feed[near] == index:
					columns.get_or_add(feed[far], (step + 1) * way)


func _call_for(action: int, goal: int) -> void:
	if action < 0:
		return
	var done := {"property": "", "words": "done"}
	if not done in nodes[action].gives:
		nodes[action].gives.append(done)
	nodes[goal].needs.append({"property": "", "words": "do " + nodes[action].name})
	var ports := {"gives": nodes[action].gives.size() - 1, "needs": nodes[goal].needs.size() - 1}
	feeds.append(ports.merged({"from": action, "to": goal}))
