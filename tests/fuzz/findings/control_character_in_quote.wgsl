// expect: is false
const_assert 1 /*  */ == 2;
