// The ABI functions that read and edit a renderer's document. plugin_api/lucida.h describes them.
#pragma once

#include "lucida.h"

namespace lucida::api {

class Renderer;

void create_node(Renderer& renderer, const char* kind, const char* type, const char* name, LucidaNode* node);
void remove_node(Renderer& renderer, LucidaNode node);
void find_node(Renderer& renderer, const char* kind, const char* name, LucidaNode* node);
void list_nodes(Renderer& renderer, const char* kind, LucidaArray* nodes);
void describe_node(Renderer& renderer, LucidaNode node, LucidaNodeInfo* info);

void set_value(Renderer& renderer, LucidaNode node, const char* parameter, LucidaElement element, const void* data,
               uint64_t count);
void get_value(Renderer& renderer, LucidaNode node, const char* parameter, LucidaArray* value);
void unset_value(Renderer& renderer, LucidaNode node, const char* parameter);
void set_yaml(Renderer& renderer, const char* key, const char* yaml);

}  // namespace lucida::api
