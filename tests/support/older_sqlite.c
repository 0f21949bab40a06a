/* Python may have been linked to these, which SQLite before 3.36 is usually built without. None is called. */
void sqlite3_serialize(void) {}
void sqlite3_deserialize(void) {}
