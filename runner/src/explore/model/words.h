#pragma once
#include "service/words.h"
