// For .ci/play-wine: asks Windows about the running game, and does to it what Windows would.
#include <stdio.h>
#include <string.h>
#include <windows.h>

static HWND game;

static void print_area(RECT area) {
    printf("[%ld, %ld, %ld, %ld]", area.left, area.top, area.right, area.bottom);
}

static void print_state(void) {
    RECT clip, client;
    GUITHREADINFO thread = {sizeof thread};
    GetClipCursor(&clip);
    GetClientRect(game, &client);
    MapWindowPoints(game, NULL, (POINT *)&client, 2);
    GetGUIThreadInfo(GetWindowThreadProcessId(game, NULL), &thread);
    printf("{\"clip\": "), print_area(clip);
    printf(", \"client\": "), print_area(client);
    printf(", \"dpi\": %u", GetDpiForWindow(game));
    printf(", \"has_mouse\": %d}\n", thread.hwndCapture == game);
}

// Left Ctrl goes down. As a part of AltGr, right Alt follows with the same time.
static void tap_control(BOOL as_alt_gr) {
    for (DWORD up = 0; up <= KEYEVENTF_KEYUP; up += KEYEVENTF_KEYUP) {
        DWORD now = GetTickCount();
        INPUT keys[] = {
            {INPUT_KEYBOARD, .ki = {VK_LCONTROL, 0x1d, up, now}},
            {INPUT_KEYBOARD, .ki = {VK_RMENU, 0x38, up | KEYEVENTF_EXTENDEDKEY, now}},
        };
        SendInput(as_alt_gr ? 2 : 1, keys, sizeof(INPUT));
        Sleep(300);
    }
}

static HANDLE game_process(void) {
    DWORD id;
    GetWindowThreadProcessId(game, &id);
    return OpenProcess(PROCESS_ALL_ACCESS, FALSE, id);
}

// Windows runs the handlers on a new thread, and ends the process once they have returned.
static void close_console(void) {
    HANDLE process = game_process();
    void *handlers = GetProcAddress(GetModuleHandleA("kernelbase"), "CtrlRoutine");
    void *event = (void *)CTRL_CLOSE_EVENT;
    WaitForSingleObject(CreateRemoteThread(process, NULL, 0, handlers, event, 0, NULL), 60000);
    TerminateProcess(process, 1);
}

static BOOL CALLBACK end_session_for(HWND window, LPARAM process) {
    DWORD id;
    GetWindowThreadProcessId(window, &id);
    if (id == GetProcessId((HANDLE)process)) {
        SendMessageW(window, WM_QUERYENDSESSION, 0, ENDSESSION_LOGOFF);
        SendMessageW(window, WM_ENDSESSION, TRUE, ENDSESSION_LOGOFF);
    }
    return TRUE;
}

// Windows tells each window, and ends the process once all have answered.
static void log_off(void) {
    HANDLE process = game_process();
    EnumWindows(end_session_for, (LPARAM)process);
    TerminateProcess(process, 1);
}

// Explorer has no console to hand down, so a console program gets a new one.
static DWORD double_click(char *command) {
    STARTUPINFOA start = {sizeof start};
    PROCESS_INFORMATION started;
    DWORD status = 99;
    if (CreateProcessA(0, command, 0, 0, FALSE, CREATE_NEW_CONSOLE, 0, 0, &start, &started)) {
        WaitForSingleObject(started.hProcess, INFINITE);
        GetExitCodeProcess(started.hProcess, &status);
    }
    return status;
}

// As a virus scanner does. It lets go a second after its input ends.
static void hold(char *path) {
    HANDLE file = CreateFileA(path, GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    puts(file == INVALID_HANDLE_VALUE ? "failed" : "held");
    fflush(stdout);
    getchar();
    Sleep(1000);
}

int main(int count, char **words) {
    char *order = words[1];
    SetProcessDPIAware();
    game = FindWindowA("minifb_window", NULL);
    if (!strcmp(order, "state")) print_state();
    else if (!strcmp(order, "control")) tap_control(FALSE);
    else if (!strcmp(order, "alt-gr")) tap_control(TRUE);
    else if (!strcmp(order, "close-console")) close_console();
    else if (!strcmp(order, "log-off")) log_off();
    else if (!strcmp(order, "double-click")) return double_click(words[2]);
    else if (!strcmp(order, "hold")) hold(words[2]);
    else if (!strcmp(order, "consoles")) printf("%d", !!FindWindowA("WineConsoleClass", NULL));
    else if (!strcmp(order, "boxes")) printf("%d", !!FindWindowA("#32770", "Carom"));
    else return 2;
    return 0;
}
