#include "models/terms.h"

Weights weights;

#define NAME_TERM(group, name) " " #group "." #name
#define NAME_ROLE(role) FAIR_PLACES(NAME_TERM, role) HORIZON_PLACES(NAME_TERM, role)

const char TERM_NAMES[] = SINGLE_TERMS(NAME_TERM) ROLES(NAME_ROLE);
