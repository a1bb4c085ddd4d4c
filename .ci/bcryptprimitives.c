// Rust's std seeds its hash maps with ProcessPrng, from a DLL that Wine 8 doesn't have.
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T length) {
  return RtlGenRandom(data, (ULONG)length);
}
