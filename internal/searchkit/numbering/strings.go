package numbering

import "reflect"

// StringBytes estimates the memory that the strings in key take up, and the
// garbage that the collector lets grow beside them.
func StringBytes[K any](key K) int64 { return 2 * stringBytes(reflect.ValueOf(key)) }

func stringBytes(v reflect.Value) (total int64) {
	switch v.Kind() {
	case reflect.String:
		return int64(v.Len()) + 8
	case reflect.Interface:
		return stringBytes(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			total += stringBytes(v.Field(i))
		}
	case reflect.Array:
		if v.Type().Elem().Kind() <= reflect.Complex128 {
			return 0
		}
		for i := range v.Len() {
			total += stringBytes(v.Index(i))
		}
	}
	return total
}
