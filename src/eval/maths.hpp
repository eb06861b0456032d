// The elementary functions, with the same bits on every platform, which those of the standard library do not have.
// Each works in some 70 bits, so its result is nearly always the nearest double. The arguments are finite. Outside its
// domain or its range, a function gives a NaN or an infinity.
#pragma once

namespace wgslc::maths {

double exp(double x);
double exp2(double x);
double log(double x);
double log2(double x);
double sin(double x);
double cos(double x);
double tan(double x);
double asin(double x);
double acos(double x);
double atan(double x);
double sinh(double x);
double cosh(double x);
double tanh(double x);
double asinh(double x);
double acosh(double x);
double atanh(double x);
double atan2(double y, double x);
double pow(double base, double exponent);  // The base is not negative.

}  // namespace wgslc::maths
