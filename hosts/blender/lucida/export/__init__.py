"""Turns Blender's evaluated scene into a graph of Lucida's nodes. Blender's coordinates are kept, with +Z up."""
