package main

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3gen"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"github.com/parley/parley/internal/api"
	"github.com/parley/parley/internal/e2ee"
)

// A field's schema tag adds keywords to the schema of its Go type. It is the inside of a YAML mapping, or one of these.
// On an embedded struct, "optional" makes its fields so.
var shorthands = map[string]string{
	"name":     "minLength: 1, maxLength: 64",
	"names":    "items: {type: string, minLength: 1, maxLength: 64}",
	"cursor":   "type: integer, minimum: 0",
	"count":    "type: integer, minimum: 1",
	"wait":     "type: number, minimum: 0, maximum: 300",
	"loose":    "type: null, oneOf: [{type: integer}, {type: string}]",
	"tags":     "maxItems: 10, items: {type: string, maxLength: 32}",
	"toolSets": "items: {type: string, enum: [notes, tasks, graph, files, search, reactions, doorkeeper]}",
	"plan":     "enum: [free, starter, pro, unlimited, selfhost]",
}

// encodedTypes are those that write their own JSON.
var encodedTypes = map[reflect.Type]string{
	reflect.TypeFor[uuid.UUID]():      `type: string, pattern: "^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$"`,
	reflect.TypeFor[api.Time]():       `type: string, format: date-time, pattern: '\.[0-9]{3}Z$'`,
	reflect.TypeFor[api.Limit]():      "type: integer, nullable: true",
	reflect.TypeFor[api.TeamChoice](): "type: string, nullable: true",
	reflect.TypeFor[e2ee.Bytes]():     "type: string",
	reflect.TypeFor[jsontext.Value](): "type: object, additionalProperties: true",
}

// describedAs gives a client one type for a thing, whichever reply it comes in.
var describedAs = map[reflect.Type]reflect.Type{
	reflect.TypeFor[api.Message]():   reflect.TypeFor[api.Posted](),
	reflect.TypeFor[api.File]():      reflect.TypeFor[api.Uploaded](),
	reflect.TypeFor[api.Download]():  reflect.TypeFor[api.Uploaded](),
	reflect.TypeFor[api.SavedNote](): reflect.TypeFor[api.Note](),
	reflect.TypeFor[api.AddedTask](): reflect.TypeFor[api.Task](),
}

var componentNames = map[string]string{"Posted": "Message", "Uploaded": "File"}

// untypedFields are those of an error, whose package cannot name the API's types.
var untypedFields = map[string]reflect.Type{
	"Messages": reflect.TypeFor[[]api.Message](), "Note": reflect.TypeFor[api.Note](),
}

// schemas turns Go types into schemas. It keeps the first error, so that its callers need not check each step.
type schemas struct {
	source     source
	components openapi3.Schemas
	err        error
}

// of gives a reference to a struct's schema, and any other type's in place.
func (s *schemas) of(t reflect.Type) *openapi3.SchemaRef {
	t = cmp.Or(describedAs[t], t)
	switch {
	case t.Kind() == reflect.Pointer:
		return s.of(t.Elem())
	case t.Kind() == reflect.Slice && encodedTypes[t] == "":
		list := openapi3.NewArraySchema()
		list.Items = s.of(t.Elem())
		return list.NewRef()
	case t == reflect.TypeOf(api.RoomChange{}.Limits):
		some := s.inline(reflect.TypeFor[api.Limits]())
		some.Required = nil
		return some.NewRef()
	case t.Kind() != reflect.Struct || encodedTypes[t] != "":
		return s.inline(t).NewRef()
	}
	name := cmp.Or(componentNames[t.Name()], t.Name())
	if s.components[name] == nil {
		s.components[name] = s.inline(t).NewRef()
		s.components[name].Value.Description = s.source.comments[t.String()]
	}
	return openapi3.NewSchemaRef("#/components/schemas/"+name, s.components[name].Value)
}

func (s *schemas) inline(t reflect.Type) *openapi3.Schema {
	if keywords := encodedTypes[t]; keywords != "" {
		return s.with(openapi3.NewSchema(), keywords)
	}
	generated, err := openapi3gen.NewSchemaRefForValue(reflect.Zero(t).Interface(), nil,
		openapi3gen.SchemaCustomizer(plain))
	if err != nil {
		s.err = cmp.Or(s.err, fmt.Errorf("%s: %w", t, err))
		return openapi3.NewSchema()
	}
	schema := generated.Value
	schema.Enum = s.source.constants[t.String()]
	if t.Kind() == reflect.Struct {
		s.completeObject(schema, t)
	}
	return schema
}

// plain drops what the library says of Go's integer sizes, which are no promise of the API.
func plain(_ string, _ reflect.Type, _ reflect.StructTag, schema *openapi3.Schema) error {
	schema.Format, schema.Min, schema.Max = "", nil, nil
	return nil
}

// completeObject gives a struct's properties their references, tags and comments. One without omitzero is required.
func (s *schemas) completeObject(schema *openapi3.Schema, t reflect.Type) {
	schema.Type = &openapi3.Types{openapi3.TypeObject}
	if schema.Properties == nil {
		schema.Properties = openapi3.Schemas{}
	}
	for _, f := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		if f.Type.Kind() == reflect.Interface {
			f.Type = untypedFields[f.Name]
		}
		property := s.of(f.Type)
		if property.Ref == "" {
			property = s.with(property.Value, f.Tag.Get("schema")).NewRef()
			property.Value.Description = s.source.ofField(t, f)
			property.Value.Nullable = property.Value.Nullable || (f.Type.Kind() == reflect.Pointer && options == "")
		}
		schema.Properties[name] = property
		if options != "omitzero" && t.Field(f.Index[0]).Tag.Get("schema") != "optional" {
			schema.Required = append(schema.Required, name)
		}
	}
}

// ofParameter describes a flag as 0 or 1, and a list as a text with commas.
func (s *schemas) ofParameter(f reflect.StructField) *openapi3.SchemaRef {
	schema := s.of(f.Type).Value
	switch {
	case schema.Type.Is(openapi3.TypeArray):
		return openapi3.NewStringSchema().NewRef()
	case schema.Type.Is(openapi3.TypeBoolean):
		schema = s.with(schema, "type: integer, enum: [0, 1]")
	}
	return s.with(schema, f.Tag.Get("schema")).NewRef()
}

// with gives a copy of a schema that has more keywords. A null removes one.
func (s *schemas) with(schema *openapi3.Schema, keywords string) *openapi3.Schema {
	merged, changed := map[string]any{}, new(openapi3.Schema)
	given, _ := schema.MarshalJSON() // the library made it
	for _, layer := range []string{string(given), "{" + cmp.Or(shorthands[keywords], keywords) + "}"} {
		var more map[string]any
		s.err = cmp.Or(s.err, fromYAML([]byte(layer), &more))
		maps.Copy(merged, more)
	}
	maps.DeleteFunc(merged, func(_ string, value any) bool { return value == nil })
	s.err = cmp.Or(s.err, changed.UnmarshalJSON(api.JSON(merged)))
	return changed
}
